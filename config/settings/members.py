"""Settings for members: signing up, signing in and mail."""
