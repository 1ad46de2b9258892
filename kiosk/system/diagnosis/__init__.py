"""Examines a Raspberry Pi for what would keep the kiosk from working. It changes nothing."""
