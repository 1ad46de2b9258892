"""Entering a name with seven buttons: search by letter groups, pick, and spell what is not found."""
