"""The ways in which an open hand can end for a seat, and what the table's own rules score for each.

Seats are counted from the bot's: it is 0, and 1 takes its discards.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple, TypeVar

from ...match import State
from ...moves import SEATS
from ...rack import Finish
from ...rules import Rules
from ...state import Hand, Opening, Turn
from ...tiles import Tile, okey_for

Item = TypeVar("Item")
Openings = tuple[Opening | None, ...]
Points = tuple[int, ...]
# Scores that a hand may end with, each with its chance.
Scenes = dict[Points, float]

# What an outcome leaves unsaid: whether a shut seat opens, an okey ends another's hand, and what is left.
OPENS = 0.55
ENDS_WITH_OKEY = 0.03
TILES_LEFT = 3
_MIDDLING, _INDICATOR = Tile("R7"), Tile("B1")
_BY_MELDS = Opening(is_pairs=False, value=0)


class Outcome(NamedTuple):
    """Only the bot's own finish is told apart as doubled, and a finisher counts as open."""

    finisher: int | None
    is_doubled: bool
    has_opened: bool
    next_has_opened: bool


def _outcome(finisher: int | None, is_doubled: bool, has_opened: bool, next_has_opened: bool) -> Outcome:
    return Outcome(
        finisher, is_doubled and finisher == 0, has_opened or finisher == 0, next_has_opened or finisher == 1
    )


# In the order of the network's outputs.
OUTCOMES = tuple(
    dict.fromkeys(
        _outcome(finisher, *facts)
        for finisher in (None, *SEATS)
        for facts in product((False, True), repeat=3)
    )
)


def from_seat(seat: int, items: Sequence[Item]) -> tuple[Item, ...]:
    return (*items[seat:], *items[:seat])


def kinds_of(seat: int, opened: Openings) -> Openings:
    """The score depends on how a seat opened, but not on with how much."""
    return tuple(opening and Opening(opening.is_pairs, 0) for opening in from_seat(seat, opened))


def outcome_of(ended: State, seat: int) -> Outcome:
    result, opened = ended.result, from_seat(seat, ended.hand.opened)
    assert result is not None
    finisher = None if result.finisher is None else (result.finisher - seat) % len(SEATS)
    is_doubled = result.finish is not None and (result.finish.with_okey or result.finish.is_pairs)
    return _outcome(finisher, is_doubled, bool(opened[0]), bool(opened[1]))


def points_of(
    rules: Rules, before: Openings, opened: Openings, counts: Points, finisher: int | None, with_okey: bool
) -> Points:
    """Each seat's score for a hand that ends with racks of so many middling tiles."""
    racks = tuple((_MIDDLING,) * count for count in counts)
    hand = Hand(0, _INDICATOR, okey_for(_INDICATOR), racks, (), Turn(finisher or 0), opened=opened)
    finish = None
    if finisher is not None:
        in_one_go = not any(before) and opened.count(None) == len(SEATS) - 1
        finish = Finish(_MIDDLING, (), with_okey, (opened[finisher] or _BY_MELDS).is_pairs, in_one_go)
    scores = rules.game.score_hand(rules, hand, finish, 0)
    return tuple(sum(line.points for scorer, line in scores if scorer == seat) for seat in SEATS)


def _either(chance: float) -> list[tuple[bool, float]]:
    return [(fact, share) for fact, share in ((True, chance), (False, 1 - chance)) if share]


def _scenes(rules: Rules, before: Openings, outcome: Outcome) -> Iterator[tuple[Points, float]]:
    finisher = outcome.finisher
    opens = [outcome.has_opened, outcome.next_has_opened, *(finisher == seat or OPENS for seat in SEATS[2:])]
    by_okey = ENDS_WITH_OKEY if finisher else outcome.is_doubled and not (before[0] or _BY_MELDS).is_pairs
    chances = [by_okey, *(1 if opening else chance for opening, chance in zip(before, opens, strict=True))]
    for choice in product(*map(_either, chances)):
        (with_okey, *are_open), shares = zip(*choice, strict=True)
        opened = tuple(before[seat] or (_BY_MELDS if are_open[seat] else None) for seat in SEATS)
        counts = tuple(TILES_LEFT if opening else rules.game.rack_size for opening in opened)
        yield points_of(rules, before, opened, counts, finisher, with_okey), prod(shares)


@lru_cache(512)
def scenes_by_outcome(rules: Rules, opened: Openings) -> list[Scenes]:
    """For a hand in which these seats have opened so far."""
    found: list[Scenes] = [defaultdict(float) for _ in OUTCOMES]
    for scenes, outcome in zip(found, OUTCOMES, strict=True):
        for points, chance in _scenes(rules, opened, outcome):
            scenes[points] += chance
    return found
