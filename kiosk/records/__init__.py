"""Players, results and rankings, on the disk and between stations."""
