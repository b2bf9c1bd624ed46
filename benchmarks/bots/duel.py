"""One bot, or a pair of them, against another level, with each deal played from all four seats.

A deal is the first hand of a match, or the tiles of a whole match. Its playings share their luck, so together
they are one sample.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import sqrt
from statistics import NormalDist, fmean, stdev
from time import thread_time
from typing import NamedTuple

from rules_engine import Move, Rules, View, choose_move, play_match
from rules_engine.moves import SEATS

from . import earlier, nearest

BASELINES = {module.NAME: module.choose for module in (earlier, nearest)}
Z_95 = NormalDist().inv_cdf(0.975)


class Sample(NamedTuple):
    """One deal. Of the hands that were finished, or of the matches, the challenger `won` so many.

    `lead` is its side's points a hand better than the other sides' mean.
    """

    won: float
    finished: int
    lead: float
    seconds: list[float]


class Estimate(NamedTuple):
    mean: float
    margin: float


class Duel(NamedTuple):
    rules: Rules
    challenger: str
    field: str
    is_whole: bool = False
    is_pair: bool = False

    @property
    def seatings(self) -> Sequence[tuple[int, ...]]:
        """The challenger's seats in each playing."""
        return self.rules.game.sides if self.is_pair else [(seat,) for seat in SEATS]

    def play(self, seed: str) -> Sample:
        game, seconds = self.rules.game, []
        played = self.rules if self.is_whole else Rules.from_dict(self.rules.to_dict() | {"hands": 1})

        def timed(view: View, level: str, bot_seed: int) -> Move:
            # A bot that knew that the match ends with this hand would play for the score differently.
            view, start = replace(view, rules=self.rules), thread_time()
            move = (
                BASELINES[level](view, bot_seed) if level in BASELINES else choose_move(view, level, bot_seed)
            )
            if level == self.challenger:
                seconds.append(thread_time() - start)
            return move

        won, finished, leads = 0.0, 0, []
        for seats in self.seatings:
            levels = [self.challenger if seat in seats else self.field for seat in SEATS]
            endings = play_match(played, levels, seed, timed).endings
            end, side = endings[-1], game.side_of(seats[0])
            winners = end.winners if self.is_whole else {end.result.finisher} - {None}
            won += sum(1 / len(winners) for winner in winners if winner in seats)
            finished += bool(winners)
            lead = end.totals[side[0]] - fmean(end.totals[seat] for seat in SEATS if seat not in side)
            leads.append((-lead if game.lowest_wins else lead) / len(endings))
        return Sample(won, finished, fmean(leads), seconds)


def mean_of(values: Sequence[float]) -> Estimate:
    return Estimate(fmean(values), Z_95 * stdev(values) / sqrt(len(values)))


def share_won(samples: Sequence[Sample]) -> Estimate:
    """A ratio of two sums, so its margin is that of the residuals."""
    finished = fmean(sample.finished for sample in samples)
    share = fmean(sample.won for sample in samples) / finished
    return Estimate(share, mean_of([each.won - share * each.finished for each in samples]).margin / finished)
