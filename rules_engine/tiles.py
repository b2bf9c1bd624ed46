"""Tiles, which are their own text: `R7`, `K13`, `F`.

A tile's *face* is the ordinary tile that it plays as. Only the false joker's differs from its print.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NewType

from .errors import IllegalMove, Phrase, Unreadable, gettext_noop, quote
from .fields import as_list

Tile = NewType("Tile", str)
Tiles = tuple[Tile, ...]

COLOURS = "RYBK"
HIGHEST = 13
FALSE_JOKER = Tile("F")
TILE_AT = {(colour, number): Tile(f"{colour}{number}") for colour in COLOURS for number in range(1, 14)}
FACES: Tiles = tuple(TILE_AT.values())
NUMBER = {tile: number for (_, number), tile in TILE_AT.items()}
# The order is part of the deal: a tile's place here is the number that the shuffle hashes.
ALL_TILES: Tiles = (*FACES, *FACES, FALSE_JOKER, FALSE_JOKER)

_SPELLINGS = {spelling: tile for tile in ALL_TILES for spelling in (str(tile), tile.lower())}
_NAMES = {
    "R": gettext_noop("red %(number)s"),
    "Y": gettext_noop("yellow %(number)s"),
    "B": gettext_noop("blue %(number)s"),
    "K": gettext_noop("black %(number)s"),
    "F": gettext_noop("false joker"),
}


def parse_tile(text: object) -> Tile:
    tile = _SPELLINGS.get(text.strip()) if isinstance(text, str) else None
    if tile is None:
        raise Unreadable(
            "malformed",
            gettext_noop("%(tile)s is not a tile. Write R, Y, B or K and a number from 1 to 13, or F."),
            tile=quote(text),
        )
    return tile


def parse_tiles(value: object, key: str = "tiles") -> Tiles:
    """Read a list of tiles, or one text with spaces or commas between them."""
    words = value.replace(",", " ").split() if isinstance(value, str) else as_list(value, key)
    if len(words) > len(ALL_TILES):
        raise Unreadable("malformed", gettext_noop("“%(key)s” has more tiles than the game."), key=key)
    return tuple(map(parse_tile, words))


def parse_indicator(text: object) -> Tile:
    indicator = parse_tile(text)
    if indicator == FALSE_JOKER:
        raise Unreadable("malformed", gettext_noop("F, the false joker, cannot be the indicator."))
    return indicator


def refuse_third_copies(tiles: Iterable[Tile], indicator: Tile) -> None:
    for tile, count in Counter((*tiles, indicator)).items():
        if count > 2:
            raise Unreadable(
                "malformed",
                gettext_noop("There is a third %(tile)s. The game has two of each, the indicator included."),
                tile=tile,
            )


def okey_for(indicator: Tile) -> Tile:
    return TILE_AT[indicator[0], NUMBER[indicator] % HIGHEST + 1]


def face_of(tile: Tile, okey: Tile) -> Tile:
    return okey if tile == FALSE_JOKER else tile


def tile_for(face: Tile, okey: Tile) -> Tile:
    """The real tile that plays as `face`."""
    return FALSE_JOKER if face == okey else face


def number_of(tile: Tile, okey: Tile) -> int:
    return NUMBER[face_of(tile, okey)]


def in_words(tile: Tile) -> Phrase:
    return Phrase(_NAMES[tile[0]], {"number": tile[1:]})


def holds(rack: Tiles, tiles: Tiles) -> bool:
    return all(rack.count(tile) >= tiles.count(tile) for tile in tiles)


def without(rack: Tiles, tiles: Iterable[Tile]) -> Tiles:
    """The rack less these tiles, in the same order."""
    left = list(rack)
    for tile in tiles:
        if tile not in left:
            if tile in rack:
                raise IllegalMove(
                    "not_held", gettext_noop("You do not hold another %(tile)s."), tile=in_words(tile)
                )
            raise IllegalMove("not_held", gettext_noop("You hold no %(tile)s."), tile=in_words(tile))
        left.remove(tile)
    return tuple(left)
