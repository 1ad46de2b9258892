"""The screens that visitors see around a game."""
