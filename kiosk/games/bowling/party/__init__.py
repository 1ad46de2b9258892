"""Bowling together: up to seven children at once, with a button and a lane each."""
