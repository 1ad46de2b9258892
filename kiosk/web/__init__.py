"""The organiser's page and the live board. They ask, call `kiosk.event`, and show its answer."""
