"""The former home of `kiosk.config.files.save`."""

from kiosk.config.files import save

__all__ = ["save"]
