"""What a player's page shows of their matches."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Prefetch, Q
from django.utils.translation import gettext as _

from accounts.clubs.rights import seen_by
from economy.chart import Chart, Point, line_chart
from tables import kinds
from tables.careers.awards import walked_out
from tables.careers.ratings import FIRST_RATING
from tables.models import Seat, Status
from tables.models.careers import Career

PAGE_SIZE = 15
CHARTED_MATCHES = 100
_OF_A_HAND = (
    "evening",
    "place",
    "prize",
    "sp",
    "rating_change",
    "control",
    "turns",
    "own_turns",
    "table__stake",
)


@dataclass(frozen=True, slots=True)
class PastMatch:
    """A match or an evening. `seats` are the player's own, one for each hand of an evening, oldest first."""

    seats: list[Seat]
    others: list[Seat]
    # The tables at which all four tied.
    drawn: set[str]

    @property
    def seat(self) -> Seat:
        return self.seats[-1]

    @property
    def results(self) -> list[tuple[Seat, bool, bool]]:
        """Each seat, whether the player walked out of it, and whether nobody won."""
        return [(seat, walked_out(seat), seat.table_id in self.drawn) for seat in self.seats]

    @property
    def walked_out(self) -> bool:
        return walked_out(self.seat)

    @property
    def chips(self) -> int:
        return sum(seat.prize - seat.table.stake for seat in self.seats)

    @property
    def sp(self) -> int:
        return sum(seat.sp for seat in self.seats)

    @property
    def rating_change(self) -> int:
        return sum(seat.rating_change or 0 for seat in self.seats)


@dataclass(frozen=True, slots=True)
class History:
    matches: list[PastMatch]
    older: int | None
    """The `before` of the next page, if there is one."""


def rating_chart(career: Career) -> Chart | None:
    latest = career.history.order_by("-at", "-pk").values_list("at", "rating")[: CHARTED_MATCHES + 1]
    points = [Point(at, rating) for at, rating in list(latest)[:CHARTED_MATCHES][::-1]]
    if 0 < len(latest) <= CHARTED_MATCHES:
        points.insert(0, Point(points[0].at, FIRST_RATING))
    return line_chart(points)


def kinds_of_finish(career: Career) -> list[tuple[str, int]]:
    kinds = [
        (_("Runs and sets"), career.plain_finishes),
        (_("With the okey"), career.okey_finishes),
        (_("Pairs"), career.pairs_finishes),
        (_("Pairs and the okey"), career.pairs_okey_finishes),
    ]
    return (
        [*kinds, (_("Of these, in one go"), career.finishes_in_one_go)]
        if career.finishes_in_one_go
        else kinds
    )


def history(user_id: int, reader_id: int | None, before: int | None) -> History:
    """Finished matches and evenings, newest first. Only the player sees their private and computer games."""
    finished = Seat.objects.filter(user_id=user_id, table__status=Status.FINISHED)
    later = Seat.objects.filter(evening=OuterRef("evening"), pk__gt=OuterRef("pk"), place__isnull=False)
    seats = finished.filter(
        ~Exists(later),
        seen_by(reader_id, "table__club"),
        Q() if reader_id == user_id else Q(table__kind__in=kinds.where(lambda kind: kind.is_rated)),
        Q() if before is None else Q(pk__lt=before),
    )
    seats = seats.select_related("table").defer("table__state", "table__secret").order_by("-pk")
    everybody = Prefetch("table__seats", Seat.objects.select_related("user"))
    found = list(seats.prefetch_related(everybody)[: PAGE_SIZE + 1])
    evenings = defaultdict(list)
    hands = finished.filter(
        evening__in=[seat.evening for seat in found[:PAGE_SIZE] if seat.evening is not None]
    )
    is_drawn = ~Exists(Seat.objects.filter(table=OuterRef("table"), place__gt=1))
    drawn = set()
    for hand in hands.select_related("table").only(*_OF_A_HAND).annotate(is_drawn=is_drawn).order_by("pk"):
        evenings[hand.evening].append(hand)
        if hand.is_drawn:
            drawn.add(hand.table_id)
    matches = [
        PastMatch(
            [*evenings[seat.evening][:-1], seat],
            [each for each in seat.table.seats.all() if each != seat],
            drawn,
        )
        for seat in found[:PAGE_SIZE]
    ]
    return History(matches, found[PAGE_SIZE - 1].pk if len(found) > PAGE_SIZE else None)
