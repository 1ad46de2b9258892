"""A score keeper for ten-pin bowling."""
