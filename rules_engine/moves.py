"""Moves, and their form in a record."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

from .errors import gettext_noop
from .fields import Json, as_between, as_list, as_member, as_object, as_one_of, as_whole, malformed, require
from .melds import End, Kind, Meld
from .tiles import Tile, Tiles, parse_tile, parse_tiles

SEATS = range(4)
_MOST_MELDS = 11


@dataclass(frozen=True, slots=True)
class Move:
    name: ClassVar[str]
    seat: int

    @classmethod
    def read(cls, seat: int, data: Mapping[str, object]) -> Self:
        return cls(seat)

    def details(self) -> Json:
        return {}

    def to_dict(self) -> Json:
        return {"seat": self.seat, "move": self.name, **self.details()}


class Draw(Move):
    name = "draw"


class Take(Move):
    name = "take"


class PutBack(Move):
    name = "put_back"


class Show(Move):
    name = "show"


@dataclass(frozen=True, slots=True)
class Throw(Move):
    tile: Tile

    @classmethod
    def read(cls, seat: int, data: Mapping[str, object]) -> Self:
        return cls(seat, parse_tile(require(data, "tile")))

    def details(self) -> Json:
        return {"tile": self.tile}


class Discard(Throw):
    name = "discard"


class FinishClosed(Throw):
    name = "finish"


class Group(NamedTuple):
    """Tiles that a player offers as a meld."""

    kind: Kind
    tiles: Tiles


@dataclass(frozen=True, slots=True)
class Lay(Move):
    name = "lay"
    melds: tuple[Group, ...]

    @classmethod
    def of(cls, seat: int, melds: tuple[Meld, ...]) -> Self:
        return cls(seat, tuple(Group(meld.kind, meld.tiles) for meld in melds))

    @classmethod
    def read(cls, seat: int, data: Mapping[str, object]) -> Self:
        entries = as_list(require(data, "melds"), "melds")
        if not 0 < len(entries) <= _MOST_MELDS:
            raise malformed(gettext_noop("A lay has from 1 to 11 melds, not %(count)s."), count=len(entries))
        melds = [as_object(entry, "meld") for entry in entries]
        return cls(
            seat,
            tuple(
                Group(as_member(require(meld, "kind"), "kind", Kind), parse_tiles(require(meld, "tiles")))
                for meld in melds
            ),
        )

    def details(self) -> Json:
        return {"melds": [{"kind": kind.value, "tiles": list(tiles)} for kind, tiles in self.melds]}


@dataclass(frozen=True, slots=True)
class Add(Move):
    name = "add"
    meld: int
    tile: Tile
    end: End | None = None

    @classmethod
    def read(cls, seat: int, data: Mapping[str, object]) -> Self:
        end = None if data.get("end") is None else as_member(data["end"], "end", End)
        return cls(seat, as_whole(require(data, "meld"), "meld"), parse_tile(require(data, "tile")), end)

    def details(self) -> Json:
        return {"meld": self.meld, "tile": self.tile} | ({"end": self.end.value} if self.end else {})


@dataclass(frozen=True, slots=True)
class Swap(Move):
    name = "swap"
    meld: int
    tiles: Tiles

    @classmethod
    def read(cls, seat: int, data: Mapping[str, object]) -> Self:
        tiles = parse_tiles(require(data, "tiles"))
        if not tiles:
            raise malformed(gettext_noop("A swap must name the tiles that it puts down."))
        return cls(seat, as_whole(require(data, "meld"), "meld"), tiles)

    def details(self) -> Json:
        return {"meld": self.meld, "tiles": list(self.tiles)}


MOVES: dict[str, type[Move]] = {
    kind.name: kind for kind in (Draw, Take, PutBack, Show, Discard, FinishClosed, Lay, Add, Swap)
}


def parse_move(data: object) -> Move:
    """Read a move as a record writes it. Unknown keys are ignored."""
    fields = as_object(data, "move")
    kind = MOVES[as_one_of(require(fields, "move"), "move", list(MOVES))]
    return kind.read(as_between(require(fields, "seat"), "seat", SEATS[0], SEATS[-1]), fields)
