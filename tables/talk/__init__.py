"""Chat and voice among the players at a table."""
