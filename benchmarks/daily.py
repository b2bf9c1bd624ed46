"""Times the result page of a day's deal with 100 tries and with 100,000, in a throw-away database.

    python -m benchmarks.daily [--stack embedded services] [--tries N]

The first 100 players are the reader's friends, and the first 1,000 are in the reader's club. The day is over,
so the page has the best line too. Requests are made in the site's own process, with Django's test client.
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.storage import SITES
from config.load import inside
from config.local.processes import start_all

FEW = 100
COLUMNS = ("Stack", "Table", "Tries", "Queries", "Median, ms")


def measure(stack: str, tries: int) -> None:
    with tempfile.TemporaryDirectory(prefix="istaka-daily-") as folder:
        site = SITES[stack](Path(folder))
        try:
            start_all(site.servers)
            site.manage("migrate", "--no-input")
            found = inside.call(site, "benchmarks.daily_site.measure", [FEW, tries])
        finally:
            site.stop()
    for table, count, queries, milliseconds in sorted(found):
        print(f"| {stack} | {table} | {count:,} | {queries} | {milliseconds:.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the result page of the deal of the day.")
    parser.add_argument("--stack", nargs="+", choices=SITES, default=list(SITES))
    parser.add_argument("--tries", type=int, default=100_000, help="default: %(default)s")
    options = parser.parse_args()
    print("|", " | ".join(COLUMNS), "|\n" + "|---" * len(COLUMNS) + "|", flush=True)
    for stack in options.stack:
        measure(stack, options.tries)


if __name__ == "__main__":
    main()
