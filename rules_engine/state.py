"""The state of one hand: its tiles, its openings and the turn. Nothing here is ever changed in place."""

from typing import NamedTuple, Self, TypeVar

from .melds import End, Meld
from .moves import SEATS
from .scoring import Line
from .tiles import Tile, Tiles

Item = TypeVar("Item")
# For each tile added to a run, the run's number and the end.
Added = tuple[tuple[int, End], ...]


def with_item(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])


def seat_before(seat: int) -> int:
    return (seat - 1) % len(SEATS)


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
    """`picked` is the tile drawn or taken, while it is on the rack. `has_opened` is for this turn alone.

    `added` is kept only where adds are limited. `due` is what the turn's discard will score, and for whom.
    """

    seat: int
    drawn: bool = False
    picked: Tile | None = None
    debt: Debt | None = None
    has_put_back: bool = False
    has_opened: bool = False
    added: Added = ()
    due: tuple[tuple[int, Line], ...] = ()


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

    def with_rack(self, rack: Tiles) -> Self:
        return self._replace(racks=with_item(self.racks, self.turn.seat, rack))
