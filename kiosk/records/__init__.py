"""Players, results and rankings: the only place with SQL."""
