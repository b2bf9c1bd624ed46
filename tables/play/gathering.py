"""What a running table remembers until its deal, and the tally that a seat carries from hand to hand."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Any, Self

from rules_engine import Rules
from tables.careers.awards import nobody_won, walked_out
from tables.models import Seat, Status, Table
from tables.models.seat import SEATS

Tally = dict[str, int]


@dataclass(frozen=True, slots=True)
class Kept:
    """Who is to have a seat: somebody from the last hand, or an invited partner. A bot has no `user`."""

    number: int
    user: int | None
    name: str
    face: str
    is_awaited: bool
    evening: int | None = None
    tally: Tally | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Gathering:
    # The company's last hand, if it has had one.
    previous: str = ""
    kept: tuple[Kept, ...] = ()
    kept_until: datetime | None = None
    # What the players are told of the wait.
    reason: str = "players"
    watch: str | None = None
    expected_at: datetime | None = None

    @classmethod
    def of(cls, table: Table) -> Self:
        stored: dict[str, Any] = dict(table.gathering or {})
        stored["kept"] = tuple(Kept(**each) for each in stored.get("kept", ()))
        for name in ("kept_until", "expected_at"):
            stored[name] = stored.get(name) and datetime.fromisoformat(stored[name])
        return cls(**stored)

    def stored(self) -> dict[str, Any]:
        times = {name: time.isoformat() for name, time in asdict(self).items() if isinstance(time, datetime)}
        return asdict(self) | times | {"kept": [asdict(each) for each in self.kept]}

    def awaiting(self, user_id: int, is_awaited: bool) -> Self:
        kept = (replace(each, is_awaited=is_awaited) if each.user == user_id else each for each in self.kept)
        return replace(self, kept=tuple(kept))

    def awaited(self, now: datetime) -> dict[int, int]:
        """The seat that is still kept for each user."""
        if self.kept_until is None or self.kept_until <= now:
            return {}
        return {each.user: each.number for each in self.kept if each.is_awaited and each.user}


def next_number(number: int) -> int:
    """Seat 0 starts, so the start moves on by everybody's number going down."""
    return (number - 1) % SEATS


def tally_after(seat: Seat, table: Table, seats: Iterable[Seat]) -> Tally:
    """The occupant's evening, with this hand in it once it is over for them."""
    tally: Tally = seat.tally or {"hands": 0, "wins": 0, "points": 0, "chips": 0}
    if table.status != Status.FINISHED and not (table.status == Status.PLAYING and seat.has_left):
        return tally
    has_won = seat.place == 1 and not walked_out(seat) and not nobody_won(seats)
    start = table.game.starting_total(Rules.from_dict(table.rules))
    return {
        "hands": tally["hands"] + 1,
        "wins": tally["wins"] + has_won,
        "points": tally["points"] + (0 if seat.total is None else seat.total - start),
        "chips": tally["chips"] + seat.prize - table.stake,
    }
