"""One bot against three of another level, with each deal played from all four seats.

Each deal is the first hand of a match. Its four playings share their luck, so together they are one sample.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import sqrt
from statistics import NormalDist, fmean, stdev
from time import thread_time
from typing import NamedTuple

from rules_engine import Move, Rules, View, choose_move, play_match

from . import nearest

SEATS = range(4)
Z_95 = NormalDist().inv_cdf(0.975)


class Sample(NamedTuple):
    """One deal. `lead` is the challenger's points a hand better than its opponents' mean."""

    won: int
    finished: int
    lead: float
    seconds: list[float]


class Estimate(NamedTuple):
    mean: float
    margin: float


def play_deal(preset: str, challenger: str, field: str, seed: str) -> Sample:
    rules = Rules.from_dict({"preset": preset, "hands": 1})
    whole_match = Rules.from_dict({"preset": preset})
    game, seconds = rules.game, []

    def timed(view: View, level: str, bot_seed: int) -> Move:
        if level != challenger:
            return choose_move(view, level, bot_seed)
        # A bot that knew that the match ends with this hand would play for the score differently.
        view, start = replace(view, rules=whole_match), thread_time()
        move = nearest.choose(view, bot_seed) if level == nearest.NAME else choose_move(view, level, bot_seed)
        seconds.append(thread_time() - start)
        return move

    won, finished, leads = 0, 0, []
    for seat in SEATS:
        levels = [challenger if other == seat else field for other in SEATS]
        result = play_match(rules, levels, seed, timed).endings[0].result
        assert result is not None
        won += result.finisher == seat
        finished += result.finisher is not None
        opponents = [other for other in SEATS if other != seat and not (game.teams and other % 2 == seat % 2)]
        lead = result.points[seat] - fmean(result.points[other] for other in opponents)
        leads.append(-lead if game.lowest_wins else lead)
    return Sample(won, finished, fmean(leads), seconds)


def mean_of(values: Sequence[float]) -> Estimate:
    return Estimate(fmean(values), Z_95 * stdev(values) / sqrt(len(values)))


def share_of_finishes(samples: Sequence[Sample]) -> Estimate:
    """A ratio of two sums, so its margin is that of the residuals."""
    finished = fmean(sample.finished for sample in samples)
    share = fmean(sample.won for sample in samples) / finished
    return Estimate(share, mean_of([each.won - share * each.finished for each in samples]).margin / finished)
