"""Replaying an uploaded record without keeping it: once verified it is signed, and the browser carries it."""

from collections.abc import Mapping
from typing import Any

from django.core import signing

from rules_engine import Deal, Rules, parse_move
from tables.models.seat import SEATS

_SALT = "tables.review.uploads"
_LONGEST_NAME = 40


def seal(record: Mapping[str, Any]) -> str:
    """For a record that holds. Only what a replay needs goes in, whatever else the file had."""
    needed = {
        "rules": Rules.from_dict(record["rules"]).to_dict(),
        "hands": [
            Deal.from_dict(hand).to_dict() | {"moves": [parse_move(move).to_dict() for move in hand["moves"]]}
            for hand in record["hands"]
        ],
        "names": _names(record.get("players")),
    }
    return signing.dumps(needed, salt=_SALT, compress=True)


def unseal(sealed: str) -> dict[str, Any] | None:
    try:
        record: dict[str, Any] = signing.loads(sealed, salt=_SALT)
    except signing.BadSignature:
        return None
    return record


def _names(players: object) -> list[str]:
    """Names are no part of the format, so a file may have anything there. A seat without one gets ""."""
    if not isinstance(players, list) or len(players) != SEATS:
        return [""] * SEATS
    names = (player.get("name") if isinstance(player, dict) else player for player in players)
    return [
        "".join(filter(str.isprintable, name[:_LONGEST_NAME])).strip() if isinstance(name, str) else ""
        for name in names
    ]
