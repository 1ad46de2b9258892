"""A seven-button games kiosk for a school's project day."""

from kiosk._released.finder import install

install()
