"""Weighing a run of yes-or-no trials: how much likelier is it from a cheat than from an honest player?

The weight is a likelihood ratio, averaged over cheats of several kinds. If no trial is likelier to hit than
its `chance`, the ratio is a test martingale, and by Ville's inequality an honest player's reaches
`THRESHOLD` once in that many at most, however often it is looked at. A p-value would not survive being
recomputed after every match.
"""

from collections.abc import Iterable, Sequence
from math import exp, log, prod, sqrt
from statistics import fmean
from typing import NamedTuple

THRESHOLD = 2_500
# Under the root of the threshold, so that a flag rests on three matches at least, however odd one was.
MOST_FROM_ONE_MATCH = 45
SHARES_OF_MATCHES = (0.25, 0.6, 1.0)
SHARES_OF_TRIALS = (0.35, 0.95)
# Keeps one slip in a handful of trials from passing for a habit.
FEW_TRIALS = 6
_MOST_LOG = 200.0


class Trial(NamedTuple):
    """`chance` is the most that an honest player's chance of a hit is taken to be."""

    chance: float
    hit: bool


def weigh(matches: Iterable[Sequence[Trial]]) -> float:
    ratios = [min(_ratio(trials), MOST_FROM_ONE_MATCH) for trials in matches if trials]
    return fmean(prod(1 - share + share * ratio for ratio in ratios) for share in SHARES_OF_MATCHES)


def _ratio(trials: Sequence[Trial]) -> float:
    """For one match, in which a cheat forces a share of the trials and leaves the others to chance."""
    logs = (
        sum(log(1 - share + (share / chance if hit else 0)) for chance, hit in trials)
        for share in SHARES_OF_TRIALS
    )
    return fmean(exp(min(each, _MOST_LOG)) for each in logs)


def usual_rate(hits: int, trials: int, floor: float) -> float:
    """A player's own rate with other people, raised by about a standard error, and `floor` at least."""
    return min(max(floor, (hits + sqrt(hits)) / (trials + FEW_TRIALS)), 1.0)
