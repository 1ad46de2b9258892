"""The knockout at the end of the day. It follows from the records alone, so all stations agree on it."""
