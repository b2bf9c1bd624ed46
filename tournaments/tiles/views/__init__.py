"""The desk, its list of players, and the pages on which totals are typed."""
