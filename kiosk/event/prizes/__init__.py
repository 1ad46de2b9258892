"""Who wins what. All of it follows from the records, so every station and every document agrees."""
