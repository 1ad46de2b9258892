"""One folder per game, listed in `kiosk.catalogue`."""
