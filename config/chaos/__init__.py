"""`make chaos`: kills the parts of a throw-away site in mid-play, and checks that nothing is lost."""
