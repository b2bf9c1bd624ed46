"""Print the table of strength: one bot against three of another level, in each game."""

import os
from argparse import ArgumentParser
from multiprocessing import Pool
from statistics import fmean, quantiles

from rules_engine import LEVELS, PRESETS, Rules

from . import earlier, nearest
from .duel import BASELINES, Duel, Sample, mean_of, share_won

HEADER = """\
| Game | Played | Share won | Lead, points a hand | ms a decision | p99 |
|---|---|---|---|---|---|"""


def with_house_rules(preset: str) -> Rules:
    """All of them, a number at the first that is offered."""
    options = {name: option for name, option in PRESETS[preset].options.items() if option.is_house_rule}
    chosen = {name: option.offered[0] if option.offered else True for name, option in options.items()}
    return Rules.from_dict({"preset": preset, **chosen})


def row(duel: Duel, samples: list[Sample]) -> str:
    share, lead = share_won(samples), mean_of([sample.lead for sample in samples])
    times = [1000 * seconds for sample in samples for seconds in sample.seconds]
    cells = (
        f"`{duel.rules.preset}`",
        f"{len(samples) * len(duel.seatings):,} {'matches' if duel.is_whole else 'hands'}",
        f"{share.mean:.1%} ± {100 * share.margin:.1f}",
        f"{lead.mean:.2f} ± {lead.margin:.2f}",
        f"{fmean(times):.1f}",
        f"{quantiles(times, n=100)[-1]:.0f}",
    )
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser, bots = ArgumentParser(description=__doc__), [*LEVELS, *BASELINES]
    parser.add_argument("presets", nargs="*", metavar="PRESET", help="default: all")
    parser.add_argument("--bot", choices=bots, default="hard")
    parser.add_argument("--against", choices=bots, default="medium")
    parser.add_argument(
        "--beside", choices=bots, help="also give the lead less this bot's, on the same deals"
    )
    parser.add_argument("--whole", action="store_true", help="play whole matches, not their first hands")
    parser.add_argument("--pair", action="store_true", help="the bot is both partners")
    parser.add_argument("--house-rules", action="store_true", help="turn them all on")
    parser.add_argument("--deals", type=int, default=250, help="each is played from every seat")
    parser.add_argument("--seed", default="table")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    presets, playing = options.presets or PRESETS, (options.bot, options.against, options.beside)
    if unknown := set(presets) - set(PRESETS):
        parser.error(f"{min(unknown)} is not a preset: choose from {', '.join(PRESETS)}")
    if options.deals < 2 or options.jobs < 1:
        parser.error("an interval needs two deals or more, and one job or more")
    if nearest.NAME in playing and any(PRESETS[name].is_open for name in presets):
        parser.error(f"{nearest.NAME} plays the closed games only")
    if earlier.NAME in playing and (options.house_rules or not set(presets) <= set(earlier.PRESETS)):
        parser.error(f"{earlier.NAME} knows no house rules, and only {', '.join(earlier.PRESETS)}")
    if options.pair and not all(PRESETS[name].teams for name in presets):
        parser.error("--pair needs a game with partners")
    print(HEADER)
    with Pool(options.jobs) as pool:
        for preset in presets:
            rules = with_house_rules(preset) if options.house_rules else Rules(preset)
            duel = Duel(rules, options.bot, options.against, options.whole, options.pair)
            seeds = [f"{options.seed} {preset} {number}" for number in range(options.deals)]
            samples = pool.map(duel.play, seeds)
            print(row(duel, samples), flush=True)
            if options.beside:
                others = pool.map(duel._replace(challenger=options.beside).play, seeds)
                gain = mean_of([own.lead - other.lead for own, other in zip(samples, others, strict=True)])
                print(
                    f"| less {options.beside}'s | | | {gain.mean:.2f} ± {gain.margin:.2f} | | |", flush=True
                )


if __name__ == "__main__":
    main()
