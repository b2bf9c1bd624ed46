"""Banners for everybody, and the pause in dealing before maintenance."""
