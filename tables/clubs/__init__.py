"""A club's rooms, and the pages of a club that need a game's rules."""
