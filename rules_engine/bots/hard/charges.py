"""What the house rules make of a turn: the lines that it scores, and the penalties that it risks."""

from math import prod

from ... import house_rules
from ...moves import SEATS, Swap
from ...position import Position
from ...scoring import Line, Scores
from ...tiles import Tile, number_of
from ...views import View
from .odds import Odds, cell_of
from .plans import Plan

# Of the openings that take a discard, the share that are of pairs.
BY_PAIRS = 0.2
# A shut seat's chance to open in each turn that it has left, and in all of them.
OPENS_A_TURN = 0.25
OPENS_AT_MOST = 0.65


def scores_of(view: View, start: Position, plan: Plan) -> Scores:
    """Before the draw, a plan begins by taking the discard."""
    rules, seat, taken = view.rules, start.seat, view.on_offer or view.owed
    scores: list[tuple[int, Line]] = []
    if start.opening is None and (opening := plan.position.opening):
        number = number_of(taken, view.okey) if taken else None
        scores += house_rules.opening_scores(rules, seat, opening, number)
    for move in plan.moves if house_rules.okey_lost(rules) else ():
        if isinstance(move, Swap):
            scores += house_rules.swap_scores(rules, seat, start.losers(move))
    return scores


def feeding_risk(view: View, odds: Odds, discard: Tile) -> float:
    """A shut seat takes a discard only to open with it."""
    line = view.feeds(discard)
    return line.points * (1 + BY_PAIRS) * odds.danger(discard) if line else 0.0


def swapping_risk(view: View, odds: Odds, position: Position) -> float:
    """Of losing the okeys that the seat has put on the table, in this turn or before."""
    line, seat, okey = house_rules.okey_lost(view.rules), position.seat, position.okey
    if line is None:
        return 0.0
    lost = 0.0
    for meld in position.melds:
        # A meld that is only planned has no seat yet.
        if own := meld.tiles.count(okey) - sum(other != seat for other in meld.okey_seats(okey)):
            copies = [[odds.hidden[cell_of(tile, okey)] for tile in ransom] for ransom in meld.ransoms(okey)]
            lost += own * sum(_swapped(view, odds, seat, each) for each in copies) / len(copies)
    return line.points * lost


def _swapped(view: View, odds: Odds, seat: int, copies: list[float]) -> float:
    """The chance that an opponent comes to hold a whole ransom, of whose tiles so many copies are hidden."""
    hidden, kept = sum(odds.hidden) or 1, 1.0
    for step in SEATS[1:]:
        other, turns = (seat + step) % len(SEATS), (view.stock - step) // len(SEATS) + 1
        if other not in view.rules.side_of(seat) and turns > 0:
            opens = 1.0 if view.opened[other] else min(OPENS_A_TURN * turns, OPENS_AT_MOST)
            lacks = max(1 - (view.counts[other] + turns) / hidden, 0)
            kept *= 1 - opens * prod(1 - lacks**each for each in copies)
    return 1 - kept
