"""Bowling on the screen, and a score keeper for a real lane. Both use the same rules."""
