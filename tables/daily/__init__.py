"""The deal of the day: one hand of each game, the same for everybody, against seeded bots."""
