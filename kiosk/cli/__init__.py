"""The command line: the only place that chooses backends and wires things together."""
