"""The tables that anybody may see, and who is at them. One query reads them for every lobby."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.functional import cached_property

from accounts.plumbing.compiled import compiled
from accounts.standing.online import online_count
from tables import kinds
from tables.lobby.hall.keeping import kept
from tables.models import Control, Seat, Status
from tables.models.seat import SEATS
from tables.models.table import LIVE
from tables.timing import timing

KEPT_SECONDS = 2
# How often the open lobbies are looked at. Each change is a write to every one of them.
EVERY_SECONDS = 3


class Terms(NamedTuple):
    id: str
    kind: str
    status: str
    preset: str
    tier: str
    stake: int
    least_people: int
    company: str


class Sitter(NamedTuple):
    name: str
    face: str


@dataclass
class Spot:
    terms: Terms
    # Bots too.
    sitters: list[Sitter] = field(default_factory=list)
    # The ids of the users who have a seat, and of those among them who are there now.
    seated: list[int] = field(default_factory=list)
    people: list[int] = field(default_factory=list)

    @property
    def policy(self) -> kinds.Policy:
        return kinds.POLICIES[self.terms.kind]

    @property
    def has_a_seat(self) -> bool:
        """Whether one can ask for a seat at this very table. At a running one the matchmaker decides."""
        return (
            self.terms.status == Status.WAITING and len(self.sitters) < SEATS and not self.policy.is_running
        )


@dataclass(eq=False)
class Floor:
    # The oldest first.
    spots: list[Spot]
    online: int

    @cached_property
    def spot_of(self) -> dict[int, Spot]:
        """By user id. Somebody between two hands is at the later one."""
        return {user_id: spot for spot in self.spots for user_id in spot.people}


@compiled
def _seats(ended_since: datetime) -> QuerySet[Seat, Any]:
    shown = kinds.where(lambda kind: kind.is_matched or kind.is_running or kind.is_listed)
    # People who read the scores of a running table's hand are still there.
    just_ended = Q(
        table__status=Status.FINISHED,
        table__kind__in=kinds.where(lambda kind: kind.is_running),
        table__ended_at__gt=ended_since,
    )
    seats = Seat.objects.filter(Q(table__status__in=LIVE, table__kind__in=shown) | just_ended)
    own = ("name", "face", "user", "control", "leaving", "absent_since")
    terms = (f"table__{name}" for name in Terms._fields)
    return seats.order_by("table__created_at", "table__round", "number").values_list(*own, *terms)


def _read() -> Floor:
    now = timezone.now()
    held_since = now - timing().hold
    spots: dict[str, Spot] = {}
    for name, face, user_id, control, leaving, absent_since, *terms in _seats(now - timing().regroup):
        spot = spots.get(terms[0]) or spots.setdefault(terms[0], Spot(Terms(*terms)))
        spot.sitters.append(Sitter(name, face))
        if user_id is None:
            continue
        spot.seated.append(user_id)
        has_left = control == Control.LEFT or (leaving and spot.terms.status == Status.FINISHED)
        if not has_left and (absent_since is None or absent_since > held_since):
            spot.people.append(user_id)
    return Floor([spot for spot in spots.values() if spot.people], online_count(now))


def _seconds_kept(present: Floor) -> float:
    """A full floor is costly to read, and one player more or less hardly shows in it."""
    return KEPT_SECONDS * min(1 + len(present.spots) // 60, 4)


current = kept(_seconds_kept, _read)
