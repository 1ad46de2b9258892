"""Buttons, lamps and LED matrices. Knows nothing of games, pygame or the kiosk."""
