"""Screens that find out how the cabinet is wired, so that nobody has to edit a file."""
