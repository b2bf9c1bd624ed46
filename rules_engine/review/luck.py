"""How many okeys a fair deal gives."""

from fractions import Fraction

from ..tiles import ALL_TILES, FALSE_JOKER

_JOKERS = ALL_TILES.count(FALSE_JOKER)


def okeys_expected(dealt: int, ordinary: int = len(ALL_TILES) - _JOKERS, jokers: int = _JOKERS) -> Fraction:
    """The mean number of okeys among `dealt` tiles, exactly.

    A dealt tile is ordinary 104 times in 106. The indicator is then equally likely to be any of the other
    103 ordinary tiles, of which 2 make this one the okey.
    """
    return dealt * Fraction(ordinary, ordinary + jokers) * Fraction(2, ordinary - 1)
