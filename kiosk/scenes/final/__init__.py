"""The final's bracket and the prize-giving, on the screen and on the matrix."""
