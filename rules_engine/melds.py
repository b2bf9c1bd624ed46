"""Runs, sets and pairs: which are valid, what may be added, and how an okey comes out."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from .errors import IllegalMove, gettext_noop
from .fields import Json
from .tiles import COLOURS, HIGHEST, NUMBER, TILE_AT, Tile, Tiles, face_of, in_words, tile_for


class Kind(StrEnum):
    RUN = "run"
    SET = "set"
    PAIR = "pair"


class End(StrEnum):
    LOW = "low"
    HIGH = "high"


class Meld(NamedTuple):
    """`faces` has what each tile plays as. In a set an okey's face fixes its number, not its colour.

    `added_okeys` has the face and the seat of each okey that was added after the meld was laid.
    """

    kind: Kind
    tiles: Tiles
    faces: Tiles
    seat: int | None = None
    added_okeys: tuple[tuple[Tile, int], ...] = ()

    @property
    def points(self) -> int:
        return sum(NUMBER[face] for face in self.faces)

    def __str__(self) -> str:
        return " ".join(self.tiles)

    def missing_colours(self, okey: Tile) -> Tiles:
        """The real tiles that a set lacks."""
        number = NUMBER[self.faces[0]]
        whole = (tile_for(TILE_AT[colour, number], okey) for colour in COLOURS)
        return tuple(tile for tile in whole if tile not in self.tiles)

    def beyond(self, end: End) -> Tile | None:
        """The face that would come next at one end of a run on the table, where nothing wraps."""
        edge, step = (self.faces[0], -1) if end is End.LOW else (self.faces[-1], 1)
        return TILE_AT.get((edge[0], NUMBER[edge] + step))

    def vacancies(self, okey: Tile) -> list[tuple[Tile, End | None]]:
        """Each real tile that could be added, and where. An okey could fill any of these places."""
        if self.kind is Kind.RUN:
            ends = (End.LOW, End.HIGH)
            return [(tile_for(face, okey), end) for end in ends if (face := self.beyond(end))]
        if self.kind is Kind.SET and len(self.tiles) < len(COLOURS):
            return [(tile, None) for tile in self.missing_colours(okey)]
        return []

    def ransoms(self, okey: Tile) -> list[Tiles]:
        """The real tiles that would free an okey: one entry for each okey, or one for a whole set."""
        if okey not in self.tiles:
            return []
        if self.kind is Kind.SET:
            return [self.missing_colours(okey)]
        places = zip(self.tiles, self.faces, strict=True)
        return [(tile_for(face, okey),) for tile, face in places if tile == okey]

    def okey_seats(self, okey: Tile) -> list[int]:
        """The seat that put each of its okeys on the table."""
        added = [seat for _, seat in self.added_okeys]
        return added if self.seat is None else [self.seat] * (self.tiles.count(okey) - len(added)) + added

    def stands_for(self, okey: Tile) -> list[list[Tile] | None]:
        ransoms = self.ransoms(okey)
        # Both okeys of a set share its one ransom.
        each = iter(ransoms * 2)
        return [list(next(each)) if tile == okey else None for tile in self.tiles]

    def to_dict(self, okey: Tile) -> Json:
        return {
            "kind": self.kind.value,
            "seat": self.seat,
            "tiles": list(self.tiles),
            "stands_for": self.stands_for(okey),
            "points": self.points,
        }


def tiles_in(melds: Iterable[Meld]) -> Tiles:
    return tuple(tile for meld in melds for tile in meld.tiles)


def playable_tiles(melds: Iterable[Meld], okey: Tile) -> set[Tile]:
    """The real tiles that fit a run or set on the table (işlek)."""
    return {tile for meld in melds for tile, _ in meld.vacancies(okey)}


def read_meld(
    kind: Kind, tiles: Tiles, okey: Tile, seat: int | None = None, twin: Tile | None = None
) -> Meld:
    """Check tiles as a meld to lay on the table, where a run stops at 13. `twin` pairs with any tile."""
    real = {place: face_of(tile, okey) for place, tile in enumerate(tiles) if tile != okey}
    if kind is Kind.PAIR:
        faces = _pair_faces(real, len(tiles), okey, twin)
    elif len(tiles) < 3 or not real:
        raise _invalid(gettext_noop("A run or a set needs three tiles or more."))
    elif kind is Kind.RUN:
        faces = _run_faces(real, len(tiles))
    else:
        faces = _set_faces(real, len(tiles))
    return Meld(kind, tiles, faces, seat)


def _invalid(template: str, **params: object) -> IllegalMove:
    return IllegalMove("invalid_meld", template, **params)


def _pair_faces(real: dict[int, Tile], size: int, okey: Tile, twin: Tile | None) -> Tiles:
    if size == len(real) == 2 and twin in real.values():
        return tuple(real.values())
    if size != 2 or len(set(real.values())) > 1:
        raise _invalid(gettext_noop("A pair is two tiles of the same colour and number."))
    return (next(iter(real.values()), okey),) * 2


def _run_faces(real: dict[int, Tile], size: int) -> Tiles:
    first_place, first = next(iter(real.items()))
    low = NUMBER[first] - first_place
    for place, face in real.items():
        if face[0] != first[0]:
            raise _invalid(
                gettext_noop("A run has one colour, so %(tile)s cannot go with %(other)s."),
                tile=in_words(face),
                other=in_words(first),
            )
        if NUMBER[face] != low + place <= HIGHEST:
            raise _invalid(
                gettext_noop("A run counts up one by one, so %(tile)s is out of place."), tile=in_words(face)
            )
    if low < 1 or low + size - 1 > HIGHEST:
        raise past_the_end()
    return tuple(TILE_AT[first[0], low + place] for place in range(size))


def _set_faces(real: dict[int, Tile], size: int) -> Tiles:
    faces = list(real.values())
    for face in faces:
        if NUMBER[face] != NUMBER[faces[0]]:
            raise _invalid(
                gettext_noop("A set has one number, so %(tile)s cannot go with %(other)s."),
                tile=in_words(face),
                other=in_words(faces[0]),
            )
        if faces.count(face) > 1:
            raise _invalid(
                gettext_noop("A set has each colour once, and %(tile)s would be there twice."),
                tile=in_words(face),
            )
    if size > len(COLOURS):
        raise _invalid(gettext_noop("A set has four tiles at most."))
    spare = (face for colour in COLOURS if (face := TILE_AT[colour, NUMBER[faces[0]]]) not in faces)
    return tuple(real.get(place) or next(spare) for place in range(size))


def past_the_end() -> IllegalMove:
    return _invalid(gettext_noop("In this game a run cannot go below 1 or past 13."))


def add_tile(
    meld: Meld, tile: Tile, end: End | None, okey: Tile, seat: int | None = None
) -> tuple[Meld, End | None]:
    """The longer meld, and the end that grew. A real tile finds its own end. `seat` is who adds it."""
    if meld.kind is Kind.PAIR:
        raise IllegalMove("does_not_fit", gettext_noop("Nothing can be added to a pair."))
    if meld.kind is Kind.SET:
        end = None
    elif tile != okey:
        end = dict(meld.vacancies(okey)).get(tile)
        if end is None:
            raise IllegalMove(
                "does_not_fit",
                gettext_noop("That run has no place for %(tile)s at either end."),
                tile=in_words(tile),
            )
    elif end is None:
        raise IllegalMove("end_needed", gettext_noop("Choose the end of the run that the okey goes on."))
    tiles = (tile, *meld.tiles) if end is End.LOW else (*meld.tiles, tile)
    faces, added = read_meld(meld.kind, tiles, okey).faces, meld.added_okeys
    if tile == okey and seat is not None:
        added += ((faces[0 if end is End.LOW else -1], seat),)
    return Meld(meld.kind, tiles, faces, meld.seat, added), end


def swap_okeys(meld: Meld, real: Tiles, okey: Tile) -> tuple[Meld, int]:
    """The meld with these real tiles put down, and how many okeys that frees."""
    ransoms = meld.ransoms(okey)
    if not ransoms:
        raise IllegalMove("no_okey", gettext_noop("That meld has no okey to take."))
    if meld.kind is Kind.SET:
        if sorted(real) != sorted(ransoms[0]):
            raise IllegalMove(
                "wrong_swap",
                gettext_noop("To take an okey from a set, put down every missing colour at once."),
            )
        tiles = [tile for tile in meld.tiles if tile != okey] + list(real)
    else:
        tiles = list(meld.tiles)
        for tile in real:
            places = [
                at for at, face in enumerate(meld.faces) if tiles[at] == okey and tile_for(face, okey) == tile
            ]
            if not places:
                raise IllegalMove(
                    "wrong_swap",
                    gettext_noop("No okey in that meld stands for %(tile)s."),
                    tile=in_words(tile),
                )
            tiles[places[0]] = tile
    faces = read_meld(meld.kind, tuple(tiles), okey).faces
    left = {face for tile, face in zip(tiles, faces, strict=True) if tile == okey}
    added = tuple(each for each in meld.added_okeys if each[0] in left)
    return Meld(meld.kind, tuple(tiles), faces, meld.seat, added), meld.tiles.count(okey) - tiles.count(okey)
