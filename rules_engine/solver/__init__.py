"""Exact searches over a rack. `board` explains the representation that they share."""

from .cover import cover
from .layout import Layout, most_points, most_tiles
from .pairs import most_pairs
from .shapes import melds_using

__all__ = ["Layout", "cover", "melds_using", "most_pairs", "most_points", "most_tiles"]
