"""What follows from the records: who is who, and who leads."""
