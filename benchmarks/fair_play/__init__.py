"""The fair-play detector, measured on simulated players: `python -m benchmarks.fair_play --help`."""
