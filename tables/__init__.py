"""The lobby, seats, live matches, clocks and records."""
