"""Plant cheats among simulated honest players, and count whom the site's detector flags."""

import argparse
import sys

from rich.console import Console
from rich.progress import track

from benchmarks.fair_play import report
from benchmarks.fair_play.matches import conduct_in, play
from benchmarks.fair_play.measure import Outcome, outcomes
from benchmarks.fair_play.population import populate, sittings

# The detector's constants were chosen on seed 1.
HELD_OUT = 101


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fair_play", description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[HELD_OUT], help="a population for each")
    found: list[Outcome] = []
    for seed in parser.parse_args().seeds:
        parties = populate(seed)
        planned = list(sittings(parties, seed))
        honest = sum(len(party.people) for party in parties if not party.trick)
        print(f"Seed {seed}: {honest} honest players, {len(planned):,} matches.\n")
        shown = track(planned, f"Seed {seed}", console=Console(stderr=True))
        found += outcomes(parties, (conduct_in(sitting, play(sitting)) for sitting in shown))
    print("\n".join(report.lines(found)))
    return 0 if report.meets_targets(found) else 1


if __name__ == "__main__":
    sys.exit(main())
