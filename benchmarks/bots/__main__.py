"""Print the table of strength: one bot against three of another level, in each game."""

import os
from argparse import ArgumentParser
from functools import partial
from multiprocessing import Pool
from statistics import fmean, quantiles

from rules_engine import LEVELS, PRESETS

from . import nearest
from .duel import SEATS, Sample, mean_of, play_deal, share_of_finishes

HEADER = """\
| Game | Hands | Share of the finished hands | Lead, points a hand | ms a decision | p99 |
|---|---|---|---|---|---|"""


def row(preset: str, samples: list[Sample]) -> str:
    share, lead = share_of_finishes(samples), mean_of([sample.lead for sample in samples])
    times = [1000 * seconds for sample in samples for seconds in sample.seconds]
    cells = (
        f"`{preset}`",
        f"{len(samples) * len(SEATS):,}",
        f"{share.mean:.1%} ± {100 * share.margin:.1f}",
        f"{lead.mean:.2f} ± {lead.margin:.2f}",
        f"{fmean(times):.1f}",
        f"{quantiles(times, n=100)[-1]:.0f}",
    )
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", metavar="PRESET", help="default: all six")
    parser.add_argument("--bot", choices=[*LEVELS, nearest.NAME], default="hard")
    parser.add_argument("--against", choices=LEVELS, default="medium")
    parser.add_argument("--deals", type=int, default=250, help="each is played four times")
    parser.add_argument("--seed", default="table")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    if unknown := set(options.presets) - set(PRESETS):
        parser.error(f"{min(unknown)} is not a preset: choose from {', '.join(PRESETS)}")
    if options.deals < 2 or options.jobs < 1:
        parser.error("an interval needs two deals or more, and one job or more")
    if options.bot == nearest.NAME and any(PRESETS[name].is_open for name in options.presets or PRESETS):
        parser.error(f"{nearest.NAME} plays the closed games only")
    print(HEADER)
    with Pool(options.jobs) as pool:
        for preset in options.presets or PRESETS:
            seeds = [f"{options.seed} {preset} {number}" for number in range(options.deals)]
            samples = pool.map(partial(play_deal, preset, options.bot, options.against), seeds)
            print(row(preset, samples), flush=True)


if __name__ == "__main__":
    main()
