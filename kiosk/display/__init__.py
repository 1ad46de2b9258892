"""Pixels, sound and the window: the only place with pygame."""
