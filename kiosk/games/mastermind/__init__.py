"""Mastermind with four digits from 1 to 6."""
