"""Times the result page of a day's deal with 100 tries and with 100,000, on two throw-away sites.

    python -m benchmarks.daily [--stack services] [--tries 100000] [--requests 40]

The first 100 players are the reader's friends, and the first 1,000 are in the reader's club. The day is over,
so the page has the best line too. The sites take turns, as those of `benchmarks.pages` do.
"""

import argparse
import sys

from benchmarks.pages import compare, reader_at

FEW = 100
PAGES = {"Among friends": "{deal}", "In the club": "{deal}?club={club}"}


def main() -> int:
    parser = argparse.ArgumentParser(description="Time the result page of the deal of the day.")
    parser.add_argument("--stack", choices=["embedded", "services"], default="services")
    parser.add_argument("--tries", type=int, default=100_000, metavar="N", help="of the larger site")
    parser.add_argument("--requests", type=int, default=40, metavar="N", help="for each page and site")
    options = parser.parse_args()
    if options.tries < FEW or options.requests < 1:
        parser.error(f"it takes {FEW} tries and one request at least")
    sizes, fill = (FEW, options.tries), "benchmarks.daily_site.fill"
    with reader_at(FEW, fill, options.stack) as small, reader_at(options.tries, fill, options.stack) as large:
        return 0 if compare(PAGES, sizes, small, large, options.requests) else 1


if __name__ == "__main__":
    sys.exit(main())
