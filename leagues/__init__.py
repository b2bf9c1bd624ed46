"""Weekly leagues: a ladder of divisions for each game, played in groups of up to thirty."""
