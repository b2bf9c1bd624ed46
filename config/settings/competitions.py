"""Settings for leagues."""
