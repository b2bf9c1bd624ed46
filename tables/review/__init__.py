"""Replays and reviews of finished matches, and the help given in games against the computer."""
