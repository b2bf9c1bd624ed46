"""Telling staff what needs them, by message and by mail, and seldom enough to be read."""
