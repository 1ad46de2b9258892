"""Opponents that pupils write: a file with `def move(board)`. docs/lesson.md is the lesson."""
