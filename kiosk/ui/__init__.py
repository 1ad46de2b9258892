"""What scenes draw with. Only `kiosk.display` turns it into pixels and sound."""
