"""One seat's rack against the open table, and the adds and swaps between them."""

from typing import NamedTuple

from .melds import Meld
from .moves import Add, Swap
from .state import Bar, Opening
from .tiles import Tile, Tiles, holds


class Position(NamedTuple):
    """All that laying depends on. The seat can see every part of it."""

    seat: int
    rack: Tiles
    okey: Tile
    melds: tuple[Meld, ...]
    opened: tuple[Opening | None, ...]
    bar: Bar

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

    def adds(self) -> list[Add]:
        """Each tile held that fits a meld, whether or not the seat may add yet."""
        found = [
            Add(self.seat, number, tile, end)
            for number, meld in enumerate(self.melds)
            for real, end in meld.vacancies(self.okey)
            for tile in (real, self.okey)
            if tile in self.rack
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
