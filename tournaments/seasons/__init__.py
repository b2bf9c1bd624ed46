"""A club's seasons: beginning and ending one, and its table."""
