"""Trying moves out from a view. The hidden tiles are made up, and no move tried here turns one over."""

from ..bots import choose_move
from ..distance import unseen_tiles
from ..match import State
from ..moves import SEATS, Move
from ..play import apply
from ..state import Hand, Turn
from ..views import View, view


def after(seen: View, move: Move) -> View:
    """The seat's view after a move of its own other than a draw. It may then owe a taken tile."""
    return view(apply(_imagined(seen, move.seat), move).state, move.seat)


def without_penalty(seen: View, seat: int) -> tuple[Move, ...] | None:
    """The rest of the turn as Medium plays it, if that costs nothing. For a seat about to discard."""
    state = _imagined(seen, seat)
    moves: list[Move] = []
    while state.turn == seat:
        moves.append(choose_move(view(state, seat), "medium", 0))
        state, events = apply(state, moves[-1])
        if any(event.name == "penalty" and event.public["seat"] == seat for event in events):
            return None
    return tuple(moves)


def _imagined(seen: View, seat: int) -> State:
    hidden = sorted(unseen_tiles(seen).elements())
    racks = tuple(
        seen.rack if other == seat else tuple(hidden.pop() for _ in range(seen.counts[other]))
        for other in SEATS
    )
    hand = Hand(
        number=seen.hand,
        indicator=seen.indicator,
        okey=seen.okey,
        racks=racks,
        stock=tuple(hidden),
        turn=Turn(seat, drawn=seen.drawn, has_put_back=seen.has_put_back, added=seen.added, due=seen.due),
        piles=seen.piles,
        taken=seen.taken,
        melds=seen.melds,
        opened=seen.opened,
        shown=seen.shown,
        discards=seen.discards,
    )
    return State(seen.rules, seen.phase, seen.totals, seen.bowl, hand)
