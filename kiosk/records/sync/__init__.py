"""Several stations exchange their records through a Mosquitto broker, the hub. See docs/stations.md."""
