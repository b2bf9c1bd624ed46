"""Tournaments: events, entries, seating, standings, prizes and the organiser's pages."""
