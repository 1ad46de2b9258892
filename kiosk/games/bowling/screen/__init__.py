"""Bowling on the screen: aiming, the simulated pins, and their pictures."""
