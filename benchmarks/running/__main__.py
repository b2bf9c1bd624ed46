"""How well running tables bring people together, in pools of several sizes.

Run `python -m benchmarks.running [SEED]`. It exits with 1 if a target is missed.
"""

import os
import sys
from statistics import fmean, median

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

from benchmarks.running.pool import Game, simulate  # noqa: E402
from benchmarks.running.strangers import meeting_hand  # noqa: E402

# The people in a pool, and the hours for which it runs.
POOLS = {2: 200, 3: 150, 20: 25, 200: 3}
PAIRS = 200
# The policy was tuned on seed 0.
SEED = 1


def main(seed: int = SEED) -> int:
    is_met, games = True, [Game.played_by_bots(preset, seed) for preset in ("101", "classic")]
    print("| Game | People | With a person | Fewest tables | First wait | Longest wait | Between hands |")
    for game in games:
        for people, hours in POOLS.items():
            seen = simulate(game, people, hours, seed)
            together, packed = fmean(seen.had_company), seen.fewest_tables / seen.tables_used
            first, longest = median(seen.first_waits), max(seen.first_waits + seen.later_waits)
            print(
                f"| {game.preset} | {people} | {together:.0%} | {packed:.0%} | {first:.0f} s "
                f"| {longest:.0f} s | {fmean(seen.later_waits):.0f} s |"
            )
            is_met &= together >= 0.85 and packed >= 0.8 and first <= 12 and longest <= 60
    print("\n| Game | The later stranger | Together by their second hand | By their third |")
    for game in games:
        for waits_on, choice in enumerate(("only plays on", "waits for people")):
            met = [meeting_hand(game, seed * PAIRS + n, waits_on=bool(waits_on)) for n in range(PAIRS)]
            second, third = (fmean(hand <= most for hand in met) for most in (2, 3))
            print(f"| {game.preset} | {choice} | {second:.0%} | {third:.0%} |")
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
