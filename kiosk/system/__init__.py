"""What the kiosk asks of the operating system: the watchdog, a USB stick, switching off."""
