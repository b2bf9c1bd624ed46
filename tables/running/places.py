"""Opening a running table, and taking or changing a place at one."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Any

from accounts.models import User
from rules_engine import Rules
from tables import kinds
from tables.models import Clock, Table
from tables.models.seat import Patience
from tables.models.table import new_table_id
from tables.play import stakes
from tables.play.changes import changing
from tables.play.gathering import Gathering
from tables.running import onward
from tables.running.evenings import Carried
from tables.running.pools import Pool
from tables.seats import occupants, seating, starting
from tables.store.live import LiveTable
from tables.timing import timing


@dataclass(frozen=True, slots=True)
class Terms:
    pool: Pool
    bot_level: str = "medium"
    least_people: int = 1

    @classmethod
    def of(cls, table: Table) -> "Terms":
        return cls(Pool.of(table), table.bot_level, table.least_people)


@dataclass(frozen=True, slots=True)
class Applicant:
    """Somebody who has asked for a hand, and may have one."""

    user: User
    terms: Terms
    carried: Carried
    least_people: int
    patience: str = ""

    def carrying(self, **changes: int | None) -> "Applicant":
        return replace(self, carried=replace(self.carried, **changes))  # type: ignore[arg-type]


def open_table(terms: Terms, now: datetime, gathering: Gathering, *, after: Table | None = None) -> Table:
    """The first table of a new company, or the one that follows a hand."""
    return seating.open_table(
        kinds.RUNNING,
        Rules.from_dict({"preset": terms.pool.preset, "hands": 1}),
        now,
        tier=terms.pool.tier,
        stake=terms.pool.stake,
        bot_level=terms.bot_level,
        least_people=terms.least_people,
        company=after.company if after else new_table_id(),
        round=after.round + 1 if after else 0,
        gathering=gathering.stored(),
    )


def take(live: LiveTable, applicant: Applicant, number: int) -> Table:
    """Seat a player, and take their stake."""
    brought = asdict(applicant.carried) | {"number": number}
    asked: dict[str, Any] = {"least_people": applicant.least_people, "patience": applicant.patience}
    occupants.seat_person(live, user=applicant.user, waiting_since=live.now, **brought, **asked)
    await_no_more(live, applicant.user.pk)
    if live.table.version == 0:
        live.set_clock(Clock.FILL, timing().fill)
    return live.table


def take_new_table(applicant: Applicant, now: datetime, gathering: Gathering) -> Table:
    with changing(open_table(applicant.terms, now, gathering).pk, now) as live:
        return take(live, applicant, applicant.carried.number)


def await_no_more(live: LiveTable, user_id: int) -> None:
    live.table.gathering = Gathering.of(live.table).awaiting(user_id, is_awaited=False).stored()


@contextmanager
def changing_both(one: str, other: str, now: datetime) -> Iterator[tuple[LiveTable, LiveTable]]:
    with ExitStack() as stack:
        locked = {pk: stack.enter_context(changing(pk, now)) for pk in sorted((one, other))}
        yield locked[one], locked[other]


def move(source: LiveTable, target: LiveTable, numbers: Mapping[int, int]) -> None:
    """Give these users those seats at another table. Their locks are held, and their stakes go along."""
    stakes.lock_wallets(source, numbers)
    for user_id, number in numbers.items():
        seat = source.seat_held_by(user_id)
        occupants.move(source, seat, target, number)
        # Whoever waited on for company has it now.
        seat.patience = "" if seat.patience == Patience.WAIT_ON else seat.patience
    if not source.people:
        onward.send_spectators(source.table, target.table)
    starting.review(source)
