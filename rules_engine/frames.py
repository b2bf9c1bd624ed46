"""The frames of docs/protocol.md that every table sends, with a server behind it or with none.

Each is built from allowed fields only. A default is what a free table with no server has.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from .events import Event
from .fields import Json
from .match import State
from .views import shown_to


@dataclass
class Terms:
    """A `state` frame's `table`."""

    id: str
    kind: str
    status: str
    rules: Json
    teams: bool
    commitment: str = ""
    tier: str | None = None
    stake: int = 0
    code: str | None = None
    listed: bool = False
    host: int | None = None
    owner: int | None = None
    event: Json | None = None
    cap_at: int | None = None
    turn_seconds: int | None = None
    paused: bool = False


@dataclass
class Occupant:
    name: str
    bot: bool
    presence: str = "here"
    vip: bool = False
    frame: str | None = None
    title: str | None = None
    face: str | None = None
    guest: bool = False


@dataclass
class You:
    """A spectator has no seat."""

    seat: int | None
    salt: str = ""
    ready: bool = False
    reward: Json | None = None


def for_everybody(version: int, terms: Terms, seats: Iterable[Occupant | None], **times: object) -> Json:
    """The part of a `state` that all readers of one language share. `times` are `now` and `clock`."""
    return {
        "type": "state",
        "version": version,
        "table": vars(terms),
        "seats": [seat and vars(seat) for seat in seats],
        **times,
    }


def for_each(state: State | None, events: Sequence[Event], readers: Sequence[tuple[Json, You]]) -> list[Json]:
    """Complete each reader's `state`. Before the first deal there is no game to show."""
    games = shown_to(state, [you.seat for _, you in readers]) if state else [None] * len(readers)
    return [
        {**common, "you": vars(you), "game": game, "events": [event.to_dict(you.seat) for event in events]}
        for (common, you), game in zip(readers, games, strict=True)
    ]


def made_whole(frame: Json, results: Iterable[object], layout: str = "") -> Json:
    """A `state` with all that a client needs to start from nothing."""
    return frame | {"events": [], "sheet": list(results), "layout": layout}


def ack_frame(request_id: object, version: int, *, repeat: bool = False) -> Json:
    return {"type": "ack", "id": request_id, "version": version, "repeat": repeat}


def refused_frame(request_id: object, code: str, message: str) -> Json:
    return {"type": "refused", "id": request_id, "code": code, "message": message}
