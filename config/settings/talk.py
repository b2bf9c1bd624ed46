"""Settings for chat and voice."""
