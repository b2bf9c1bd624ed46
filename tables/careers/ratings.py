"""Ratings, by openskill's Bradley-Terry model, which weighs a seat against each of the others.

Its Plackett-Luce model would give three seats tied for first less than it gives a sole second.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db.models import QuerySet
from openskill.models import BradleyTerryFull

from accounts.plumbing.compiled import compiled
from tables.models.careers import Career
from tables.models.seat import STAND_IN_LEVEL

FIRST_RATING = 1500
_POINTS_PER_MU = 20
_MODEL = BradleyTerryFull()


@dataclass(frozen=True, slots=True)
class Skill:
    mu: float = 25.0
    sigma: float = 6.0

    @property
    def rating(self) -> int:
        # From mu alone. With sigma in it, a newcomer would gain by losing, or by walking out.
        return round(FIRST_RATING + _POINTS_PER_MU * (self.mu - Skill().mu))

    def toward(self, other: "Skill", share: float) -> "Skill":
        """Where a result leads that weighs only a share of a match."""
        rest = 1 - share
        return Skill(rest * self.mu + share * other.mu, rest * self.sigma + share * other.sigma)


BOT_SKILLS = {"easy": Skill(20, 3), "medium": Skill(25, 3), "hard": Skill(28, 3)}


@dataclass(frozen=True, slots=True)
class Entrant:
    skill: Skill
    place: int
    walked_out: bool = False


def rating_of(user_id: int, family: str) -> float:
    return next(iter(_rating(user_id, family)), FIRST_RATING)


@compiled
def _rating(user_id: int, family: str) -> QuerySet[Career, float]:
    return Career.objects.filter(user_id=user_id, family=family).values_list("rating", flat=True)


def rate(entrants: Sequence[Entrant], *, teams: bool) -> list[Skill]:
    """Each seat's skill after a match.

    Whoever walked out loses to all the others. To those, the seat is the bot that played it, at the place
    that it reached, so nobody gains by another's leaving. A tie of all four changes nothing else.
    """
    seats = range(len(entrants))
    if all(entrant.place == 1 for entrant in entrants):
        after = {seat: entrants[seat].skill for seat in seats}
    else:
        sides = [(0, 2), (1, 3)] if teams else [(seat,) for seat in seats]
        after = _update(_as_met(entrants), sides, [entrants[side[0]].place for side in sides])
    return [rate_last(entrants, seat) if entrants[seat].walked_out else after[seat] for seat in seats]


def rate_last(entrants: Sequence[Entrant], leaver: int) -> Skill:
    seats = range(len(entrants))
    met = _as_met(entrants)
    met[leaver] = entrants[leaver]
    return _update(met, [(seat,) for seat in seats], [1 + (seat == leaver) for seat in seats])[leaver]


def _as_met(entrants: Sequence[Entrant]) -> list[Entrant]:
    return [replace(each, skill=BOT_SKILLS[STAND_IN_LEVEL]) if each.walked_out else each for each in entrants]


def _update(
    entrants: Sequence[Entrant], sides: Sequence[tuple[int, ...]], ranks: list[int]
) -> dict[int, Skill]:
    before = [
        [_MODEL.rating(entrants[seat].skill.mu, entrants[seat].skill.sigma) for seat in side]
        for side in sides
    ]
    after = _MODEL.rate(before, ranks=[float(rank) for rank in ranks])
    return {
        seat: Skill(rating.mu, rating.sigma)
        for side, ratings in zip(sides, after, strict=True)
        for seat, rating in zip(side, ratings, strict=True)
    }
