"""A seven-button games kiosk for a school's project day."""
