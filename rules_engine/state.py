"""A match at one moment: the totals, and the hand in play. Nothing here is ever changed in place."""

from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from .errors import IllegalMove, gettext_noop
from .events import Event
from .melds import Meld
from .moves import SEATS
from .scoring import Line, Lines, Result
from .tiles import Tile, Tiles

if TYPE_CHECKING:
    from .rules import Rules

Item = TypeVar("Item")


def with_item(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])


def seat_before(seat: int) -> int:
    return (seat - 1) % len(SEATS)


class Phase(StrEnum):
    PLAYING = "playing"
    BETWEEN = "between"
    OVER = "over"


class Opening(NamedTuple):
    """A seat's first lay. `value` is its points, or its number of pairs."""

    is_pairs: bool
    value: int


class Bar(NamedTuple):
    """The least that opens."""

    points: int
    pairs: int


class Debt(NamedTuple):
    """A taken tile that has yet to reach the table, with what putting it back restores."""

    tile: Tile
    rack: Tiles
    melds: tuple[Meld, ...]
    opening: Opening | None


class Turn(NamedTuple):
    """`picked` is the tile drawn or taken, while it is on the rack. `has_opened` is for this turn alone."""

    seat: int
    drawn: bool = False
    picked: Tile | None = None
    debt: Debt | None = None
    has_put_back: bool = False
    has_opened: bool = False


class Hand(NamedTuple):
    number: int
    indicator: Tile
    okey: Tile
    racks: tuple[Tiles, ...]
    stock: Tiles
    turn: Turn
    piles: tuple[Tiles, ...] = ((),) * len(SEATS)
    taken: tuple[Tiles, ...] = ((),) * len(SEATS)
    melds: tuple[Meld, ...] = ()
    opened: tuple[Opening | None, ...] = (None,) * len(SEATS)
    shown: int | None = None
    discards: int = 0

    @property
    def rack(self) -> Tiles:
        """The rack of the seat to move."""
        return self.racks[self.turn.seat]

    def with_rack(self, rack: Tiles) -> Hand:
        return self._replace(racks=with_item(self.racks, self.turn.seat, rack))


NO_LINES: tuple[Lines, ...] = ((),) * len(SEATS)


class State(NamedTuple):
    """`latest` is the hand in play or just ended, and `lines` is what the hand in play has scored so far."""

    rules: Rules
    phase: Phase
    totals: tuple[int, ...]
    bowl: int | None
    latest: Hand | None = None
    lines: tuple[Lines, ...] = NO_LINES
    result: Result | None = None

    @property
    def hand(self) -> Hand:
        if self.latest is None:
            raise IllegalMove("not_playing", gettext_noop("No hand has been dealt yet."))
        return self.latest

    @property
    def next_hand(self) -> int:
        return self.latest.number + 1 if self.latest else 0

    @property
    def hand_number(self) -> int:
        return self.latest.number if self.latest else 0

    @property
    def turn(self) -> int | None:
        return self.hand.turn.seat if self.phase is Phase.PLAYING else None

    @property
    def places(self) -> tuple[int, ...] | None:
        """Each seat's place from 1, ties sharing the better."""
        if self.phase is not Phase.OVER:
            return None
        ranking = sorted(self.totals, reverse=not self.rules.game.lowest_wins)
        return tuple(ranking.index(total) + 1 for total in self.totals)

    @property
    def winners(self) -> tuple[int, ...] | None:
        places = self.places
        return None if places is None else tuple(seat for seat in SEATS if places[seat] == 1)

    def with_hand(self, hand: Hand) -> State:
        return self._replace(latest=hand)

    def scored(self, seat: int, *lines: Line) -> State:
        total = self.totals[seat] + sum(line.points for line in lines)
        return self._replace(
            totals=with_item(self.totals, seat, total),
            lines=with_item(self.lines, seat, self.lines[seat] + lines),
        )


class Step(NamedTuple):
    state: State
    events: tuple[Event, ...]
