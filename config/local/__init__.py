"""Runs a whole site on this machine, as real processes: for `make services`, and for tests of every kind."""
