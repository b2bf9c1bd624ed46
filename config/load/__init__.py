"""The load test: a throw-away site, a crowd that plays on it, and the floor to compare it with."""
