"""The pages of clubs. Those that need a game's rules are in `tables.clubs`."""
