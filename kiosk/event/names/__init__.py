"""What players may be called, and how a name is found with seven buttons."""
