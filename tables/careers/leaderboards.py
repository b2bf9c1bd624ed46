"""The best members at each game. Every query stops after a fixed number of rows of one index."""

from dataclasses import dataclass

from django.db import models
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from tables.models.careers import PROVISIONAL_MATCHES, Career, Family

LISTED = 50
RANKED = 1000
"""A member is told their rank down to here."""


class Measure(models.TextChoices):
    """Each value is a field of `Career`."""

    SP = "sp", _("Sultan Points")
    RATING = "rating", _("Rating")
    WINS = "wins", _("Wins")


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int | None
    career: Career
    score: int


def top(family: Family, measure: Measure, among: set[int] | None = None) -> list[Standing]:
    """Members who are level share the better rank."""
    standings: list[Standing] = []
    for position, career in enumerate(_board(family, measure, among).select_related("user")[:LISTED], 1):
        score = getattr(career, measure)
        is_level = bool(standings) and standings[-1].score == score
        standings.append(Standing(standings[-1].rank if is_level else position, career, score))
    return standings


def standing_of(
    user_id: int, family: Family, measure: Measure, among: set[int] | None = None
) -> Standing | None:
    board = _board(family, measure, among)
    career = board.filter(user_id=user_id).select_related("user").first()
    if career is None:
        return None
    score = getattr(career, measure)
    ahead = len(board.filter(**{f"{measure}__gt": score}).values_list("pk")[:RANKED])
    return Standing(ahead + 1 if ahead < RANKED else None, career, score)


def _board(family: Family, measure: Measure, among: set[int] | None) -> QuerySet[Career]:
    qualifies = Q(matches__gte=PROVISIONAL_MATCHES) if measure is Measure.RATING else Q((f"{measure}__gt", 0))
    careers = Career.objects.filter(qualifies, family=family)
    careers = careers.filter(user__is_guest=False, user__is_active=True, user__is_banned=False)
    if among is not None:
        careers = careers.filter(user__in=among)
    return careers.order_by(f"-{measure}", "user_id")
