"""What the league pages show. The number of queries never depends on the number of members."""

from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import QuerySet

from leagues import absences, counting, scoring
from leagues.calendar import end_of, monday_of
from leagues.divisions import COUNTED_MATCHES, Division, Zones
from leagues.models import Group, Membership, Result
from leagues.standings import Standing, as_settled, rank_group
from tables.models.careers import Family


@dataclass(frozen=True, slots=True)
class Board:
    group: Group
    zones: Zones
    standings: list[Standing]

    def standing_of(self, user_id: int | None) -> Standing | None:
        return next((each for each in self.standings if each.membership.user_id == user_id), None)


@dataclass(frozen=True, slots=True)
class Matches:
    """A member's matches of one game in one week."""

    counted: list[counting.Counted]
    beyond: int

    @property
    def played(self) -> float:
        return counting.matches_in(self.counted)

    @property
    def boxes(self) -> list[tuple[Result, int, int]]:
        """One for each match or five hands: the last result, how many there are, and the SP."""
        boxes: list[list[counting.Counted]] = []
        hands: list[counting.Counted] = []
        for each in self.counted:
            if not each.result.is_hand:
                boxes.append([each])
            elif 0 < len(hands) < counting.HANDS_A_MATCH:
                hands.append(each)
            else:
                boxes.append(hands := [each])
        return [(box[-1].result, len(box), sum(each.sp for each in box)) for box in boxes]

    @property
    def still_to_play(self) -> range:
        return range(len(self.boxes) + 1, COUNTED_MATCHES + 1)


@dataclass(frozen=True, slots=True)
class OwnWeek:
    division: Division
    board: Board | None
    matches: Matches
    is_last_week_open: bool


def board_of(group: Group) -> Board:
    memberships = list(group.memberships.select_related("user").order_by("user__name_key"))
    division = Division(group.division)
    if all(each.rank is not None for each in memberships):
        standings = as_settled(memberships, division)
    else:
        gone = absences.gone_at([each.user_id for each in memberships], end_of(group.week_id))
        standings = rank_group(memberships, division, gone)
    return Board(group, Zones(division, len(memberships)), standings)


def matches_of(user_id: int, family: str, monday: date) -> Matches:
    results = Result.objects.filter(user_id=user_id, week=monday, family=family)
    counted = counting.count(results.order_by(*scoring.IN_ORDER)[: COUNTED_MATCHES * counting.HANDS_A_MATCH])
    return Matches(counted, results.count() - len(counted))


def own_week(user_id: int, family: Family, now: datetime) -> OwnWeek:
    monday = monday_of(now)
    own = Membership.objects.filter(user_id=user_id, family=family)
    current = own.filter(week=monday).select_related("group").first()
    return OwnWeek(
        division=scoring.divisions_of([user_id], family)[user_id],
        board=board_of(current.group) if current else None,
        matches=matches_of(user_id, family, monday),
        is_last_week_open=own.filter(week__lt=monday, rank=None).exists(),
    )


def past_weeks(user_id: int, family: Family) -> QuerySet[Membership]:
    settled = Membership.objects.filter(user_id=user_id, family=family, rank__isnull=False)
    return settled.select_related("group").order_by("-week")


def latest_game(user_id: int) -> Family:
    """The game whose league the member most likely came to see."""
    latest = Membership.objects.filter(user_id=user_id).order_by("-week", "-matches", "-family").first()
    return Family(latest.family) if latest else Family.OKEY
