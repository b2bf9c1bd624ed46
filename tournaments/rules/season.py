"""The published rules of a season: points by place, the best results, and the tie-breaks. No database.

Points are whole hundredths, since tied places share theirs.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

# A member's id, or a walk-in's key.
Player = int | str


class Placing(NamedTuple):
    player: Player
    event: int
    rank: int
    # How many entrants have that rank. A pair is one.
    sharers: int = 1


class Score(NamedTuple):
    rank: int
    points: int
    counts: bool


@dataclass(slots=True)
class Tally:
    player: Player
    # By event, the best first.
    scores: dict[int, Score]
    points: int
    rank: int = 0
    is_level: bool = False

    @property
    def wins(self) -> int:
        return sum(score.rank == 1 for score in self.scores.values())

    @property
    def merit(self) -> tuple[int, int, list[int]]:
        """Less is better: points, then attendance, then the most first places, second places and so on."""
        return -self.points, -len(self.scores), sorted(score.rank for score in self.scores.values())


def table(placings: Iterable[Placing], points: Sequence[int], later: int, best: int | None) -> list[Tally]:
    """Best first. Players who are level share a rank, and are listed in the order given."""

    @cache
    def points_of(rank: int, sharers: int) -> int:
        listed = points[rank - 1 : rank - 1 + sharers]
        return 100 * (sum(listed) + later * (sharers - len(listed))) // sharers

    results: defaultdict[Player, list[tuple[int, int, int]]] = defaultdict(list)
    for player, event, rank, sharers in placings:
        results[player].append((-points_of(rank, sharers), event, rank))
    tallies = []
    for player, own in results.items():
        scores: dict[int, Score] = {}
        for lack, event, rank in sorted(own):
            scores.setdefault(event, Score(rank, -lack, best is None or len(scores) < best))
        tallies.append(Tally(player, scores, sum(each.points for each in scores.values() if each.counts)))
    merits = {tally.player: tally.merit for tally in tallies}
    tallies.sort(key=lambda tally: merits[tally.player])
    for place, tally in enumerate(tallies):
        above = tallies[place - 1]
        if place and merits[above.player] == merits[tally.player]:
            tally.rank, tally.is_level, above.is_level = above.rank, True, True
        else:
            tally.rank = place + 1
    return tallies
