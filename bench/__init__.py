"""Speed and memory on real game data. Run it with `make bench`."""
