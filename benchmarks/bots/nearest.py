"""A baseline for the closed games: the least distance to a finish, and then the most live tiles."""

from dataclasses import replace

from rules_engine import Move, View, choose_move
from rules_engine.distance import distance, distances_after_discards
from rules_engine.moves import Discard, Draw, Take

NAME = "nearest"


def choose(view: View, seed: int) -> Move:
    """Shows and finishes are Medium's."""
    move = choose_move(view, "medium", seed)
    if isinstance(move, Discard):
        left = distances_after_discards(view)
        left.pop(view.okey, None)
        return Discard(move.seat, min(left, key=lambda tile: (left[tile].draws, -left[tile].live)))
    if isinstance(move, Draw | Take) and view.on_offer:
        taken = replace(view, rack=(*view.rack, view.on_offer), drawn=True)
        return Take(move.seat) if distance(taken).draws < distance(view).draws else Draw(move.seat)
    return move
