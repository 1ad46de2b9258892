"""Connect Four on seven columns and six rows."""
