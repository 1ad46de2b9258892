"""The records as they were at one moment."""

from kiosk.records.standings.view import View

Snapshot = View
