"""The provable deal: a shuffle that follows from the table's secret and the players' salts."""

import hashlib
import hmac
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from .errors import gettext_noop, quote
from .fields import Json, as_list, as_object, malformed, require
from .moves import SEATS
from .rules import Rules
from .tiles import ALL_TILES, FALSE_JOKER, Tile, Tiles, parse_indicator, parse_tiles, refuse_third_copies

SECRET_BYTES = 32


@dataclass(frozen=True, slots=True)
class Deal:
    indicator: Tile
    racks: tuple[Tiles, ...]
    stock: Tiles

    @classmethod
    def from_dict(cls, data: object) -> Self:
        """Read a hand's tiles as a record writes them. They must be the game's 106."""
        fields = as_object(data, "hand")
        indicator = parse_indicator(require(fields, "indicator"))
        racks = tuple(
            parse_tiles(rack, "racks") for rack in as_list(require(fields, "racks"), "racks", len(SEATS))
        )
        stock = parse_tiles(require(fields, "stock"), "stock")
        tiles = sum(racks, stock)
        refuse_third_copies(tiles, indicator)
        if len(tiles) + 1 < len(ALL_TILES):
            missing = next(tile for tile in ALL_TILES if (*tiles, indicator).count(tile) < 2)
            raise malformed(
                gettext_noop("The deal lacks a %(tile)s. It must have all 106 tiles."), tile=missing
            )
        return cls(indicator, racks, stock)

    def to_dict(self) -> Json:
        return {"indicator": self.indicator, "racks": list(map(list, self.racks)), "stock": list(self.stock)}


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def read_salts(value: object) -> list[str]:
    salts = []
    for salt in as_list(value, "salts", len(SEATS)):
        if not isinstance(salt, str) or not re.fullmatch("[0-9a-f]{0,64}", salt):
            raise malformed(
                gettext_noop("A salt is up to 64 of the characters 0-9 and a-f, not %(value)s."),
                value=quote(salt),
            )
        salts.append(salt)
    return salts


def starter_of(hand: int) -> int:
    return hand % len(SEATS)


def dealt_size(rules: Rules, hand: int, seat: int) -> int:
    return rules.game.rack_size + (seat == starter_of(hand))


def deal_hand(rules: Rules, secret: bytes, salts: Sequence[str], hand: int) -> Deal:
    prefix = f"{','.join(read_salts(salts))}|{hand}|"
    order = sorted(
        range(len(ALL_TILES)), key=lambda tile: hmac.digest(secret, f"{prefix}{tile}".encode(), "sha256")
    )
    tiles = [ALL_TILES[number] for number in order]
    racks: list[Tiles] = [()] * len(SEATS)
    for offset in SEATS:
        seat = starter_of(hand + offset)
        size = dealt_size(rules, hand, seat)
        racks[seat], tiles = tuple(tiles[:size]), tiles[size:]
    indicator = next(tile for tile in tiles if tile != FALSE_JOKER)
    tiles.remove(indicator)
    return Deal(indicator, tuple(racks), tuple(tiles))
