"""Reaching a member who has no tab open, by web push and by mail."""
