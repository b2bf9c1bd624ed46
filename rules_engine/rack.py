"""A rack, and the three exact questions that can be asked of it."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from .errors import Unreadable, gettext_noop
from .melds import Meld, tiles_in
from .solver import Layout, cover, most_pairs, most_points
from .tiles import Tile, Tiles, okey_for, parse_indicator, parse_tiles, refuse_third_copies, without

FINISHING_SIZE = 15
LARGEST_RACK = 22
_PAIRS_TO_FINISH = 7


class Finish(NamedTuple):
    """How a hand was, or could be, finished."""

    discard: Tile
    melds: tuple[Meld, ...]
    with_okey: bool
    is_pairs: bool
    in_one_go: bool = False


class Rack(NamedTuple):
    tiles: Tiles
    okey: Tile

    @classmethod
    def parse(cls, text: str | Sequence[str], indicator: str) -> Self:
        turned_up = parse_indicator(indicator)
        tiles = parse_tiles(text)
        refuse_third_copies(tiles, turned_up)
        if len(tiles) > LARGEST_RACK:
            raise Unreadable(
                "malformed", gettext_noop("A rack holds 22 tiles at most, not %(count)s."), count=len(tiles)
            )
        return cls(tiles, okey_for(turned_up))

    def __str__(self) -> str:
        return " ".join(self.tiles)

    def best_melds(self) -> Layout:
        """The runs and sets with the most points. No run wraps, and every tile may be used."""
        return most_points(self.tiles, self.okey)

    def best_pairs(self) -> tuple[Meld, ...]:
        """The most pairs."""
        return most_pairs(self.tiles, self.okey)

    def finish(self, wrap: bool = True, pairs: bool = True) -> Finish | None:
        """The best-scoring closed finish of 15 tiles, or None.

        An okey thrown and seven pairs score alike. The okey is preferred, as it takes the Çanak bowl.
        """
        tiles, okey = self
        if len(tiles) != FINISHING_SIZE:
            raise Unreadable(
                "malformed", gettext_noop("A finish needs 15 tiles, not %(count)s."), count=len(tiles)
            )
        if okey in tiles and (finish := self.finish_with(okey, wrap, pairs)):
            return finish
        melds = self._seven_pairs() if pairs else None
        is_pairs = melds is not None
        melds = melds or cover(tiles, okey, wrap=wrap, spare=True)
        if melds is None:
            return None
        (discard,) = without(tiles, tiles_in(melds))
        return Finish(discard, melds, False, is_pairs)

    def finish_with(self, tile: Tile, wrap: bool = True, pairs: bool = True) -> Finish | None:
        """The finish that throws this tile, if the other 14 are complete. Seven pairs come first."""
        rest = Rack(without(self.tiles, (tile,)), self.okey)
        if pairs and (melds := rest._seven_pairs()):
            return Finish(tile, melds, tile == self.okey, True)
        melds = cover(rest.tiles, self.okey, wrap=wrap)
        return Finish(tile, melds, tile == self.okey, False) if melds else None

    def _seven_pairs(self) -> tuple[Meld, ...] | None:
        # Seven pairs have five twins at least, which few racks do.
        if len(self.tiles) - len(set(self.tiles)) < _PAIRS_TO_FINISH - 2:
            return None
        melds = self.best_pairs()
        return melds if len(melds) == _PAIRS_TO_FINISH else None
