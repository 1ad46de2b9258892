"""What is the same for every part: the settings, the places of files, and the texts."""
