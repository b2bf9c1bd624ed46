"""Clubs: who belongs to one, who may see it, the ways in, and what staff may do to it."""
