"""The records on the disk: the only place with SQL."""
