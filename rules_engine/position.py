"""One seat's rack against the open table, and the adds and swaps between them."""

from collections import Counter
from typing import NamedTuple, Self

from .melds import End, Kind, Meld, add_tile, read_meld, swap_okeys, tiles_in
from .moves import Add, Lay, Swap
from .state import Added, Bar, Opening, with_item
from .tiles import HIGHEST, Tile, Tiles, holds, without


class Position(NamedTuple):
    """All that laying depends on. The seat can see every part of it."""

    seat: int
    rack: Tiles
    okey: Tile
    melds: tuple[Meld, ...]
    opened: tuple[Opening | None, ...]
    bar: Bar
    twin: Tile | None = None
    add_limit: int | None = None
    added: Added = ()

    @property
    def opening(self) -> Opening | None:
        return self.opened[self.seat]

    @property
    def pairs_are_open(self) -> bool:
        return any(opening and opening.is_pairs for opening in self.opened)

    @property
    def may_lay_melds(self) -> bool:
        return self.opening is None or not self.opening.is_pairs

    @property
    def may_lay_pairs(self) -> bool:
        return self.opening is None or self.pairs_are_open

    def room(self, meld: int, end: End | None) -> int:
        """How many more tiles the table's rules let this end of a meld take in this turn."""
        if self.add_limit is None or end is None:
            return HIGHEST
        return self.add_limit - self.added.count((meld, end))

    def adds(self) -> list[Add]:
        """Each tile held that fits a meld with room for it, whether or not the seat may add yet."""
        found = [
            Add(self.seat, number, tile, end)
            for number, meld in enumerate(self.melds)
            for real, end in meld.vacancies(self.okey)
            for tile in (real, self.okey)
            if tile in self.rack and self.room(number, end)
        ]
        return list(dict.fromkeys(found))

    def swaps(self) -> list[Swap]:
        """Each okey, or set's okeys, that the tiles held would free. A pair of okeys is listed twice."""
        return [
            Swap(self.seat, number, ransom)
            for number, meld in enumerate(self.melds)
            for ransom in meld.ransoms(self.okey)
            if holds(self.rack, ransom)
        ]

    def losers(self, swap: Swap) -> list[int]:
        """The seat that put on the table each okey that a swap frees."""
        before, after = (each.melds[swap.meld].okey_seats(self.okey) for each in (self, self.after(swap)))
        return sorted((Counter(before) - Counter(after)).elements())

    def after(self, move: Add | Swap | Lay) -> Self:
        """The tiles must be held, and fit. Whether the seat may make the move is not asked."""
        seat, okey = self.seat, self.okey
        if isinstance(move, Lay):
            melds = tuple(read_meld(kind, tiles, okey, seat, self.twin) for kind, tiles in move.melds)
            return self._replace(
                rack=without(self.rack, tiles_in(melds)),
                melds=self.melds + melds,
                opened=with_item(self.opened, seat, self.opening or opening_of(melds)),
            )
        added = self.added
        if isinstance(move, Swap):
            meld, freed = swap_okeys(self.melds[move.meld], move.tiles, okey)
            rack = without(self.rack, move.tiles) + (okey,) * freed
        else:
            meld, end = add_tile(self.melds[move.meld], move.tile, move.end, okey, seat)
            rack = without(self.rack, (move.tile,))
            if self.add_limit and end:
                added += ((move.meld, end),)
        return self._replace(rack=rack, melds=with_item(self.melds, move.meld, meld), added=added)


def opening_of(melds: tuple[Meld, ...]) -> Opening:
    """What these would be as a first lay."""
    pairs = sum(meld.kind is Kind.PAIR for meld in melds)
    return Opening(bool(pairs), pairs or sum(meld.points for meld in melds))
