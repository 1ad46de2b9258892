"""What every game and screen stands on: the station, scenes, matches, presses and menus."""
