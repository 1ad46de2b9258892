"""Reads class lists, and keeps of each pupil only the first name and the class."""
