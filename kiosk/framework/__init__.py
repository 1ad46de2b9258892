"""What every game and screen stands on: the app, scenes, matches, presses, menus and background jobs."""
