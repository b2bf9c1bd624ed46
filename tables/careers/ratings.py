"""Ratings, by openskill's Bradley-Terry model, which weighs a seat against each of the others.

Its Plackett-Luce model would give three seats tied for first less than it gives a sole second.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from openskill.models import BradleyTerryFull

from tables.models.careers import Career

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


BOT_SKILLS = {"easy": Skill(20, 3), "medium": Skill(25, 3), "hard": Skill(28, 3)}


@dataclass(frozen=True, slots=True)
class Entrant:
    skill: Skill
    place: int
    walked_out: bool = False


def rating_of(user_id: int, family: str) -> float:
    rating = Career.objects.filter(user_id=user_id, family=family).values_list("rating", flat=True).first()
    return FIRST_RATING if rating is None else rating


def rate(entrants: Sequence[Entrant], *, teams: bool) -> list[Skill]:
    """Each seat's skill after a match. Whoever walked out loses to all the others, whatever those did."""
    seats = range(len(entrants))
    last = len(entrants) + 1
    if teams:
        after = _update(entrants, [(0, 2), (1, 3)], [entrants[0].place, entrants[1].place])
    else:
        ranks = [last if entrant.walked_out else entrant.place for entrant in entrants]
        after = _update(entrants, [(seat,) for seat in seats], ranks)
    for leaver in (seat for seat in seats if entrants[seat].walked_out):
        ranks = [last if seat == leaver else 1 for seat in seats]
        after[leaver] = _update(entrants, [(seat,) for seat in seats], ranks)[leaver]
    return [after[seat] for seat in seats]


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
