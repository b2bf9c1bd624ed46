"""Times the admin's first page at 100 members and at 100,000, and the worker's summing of each site's past.

    python -m benchmarks.dashboard [--members 100000] [--requests 40]

The sites take turns, as those of `benchmarks.pages` do.
"""

import argparse
import sys

from benchmarks.pages import compare, reader_at

SMALL = 100


def main() -> int:
    parser = argparse.ArgumentParser(description="Time the dashboard at two sizes of site.")
    parser.add_argument("--members", type=int, default=100_000, metavar="N", help="of the larger site")
    parser.add_argument("--requests", type=int, default=40, metavar="N", help="for each site")
    options = parser.parse_args()
    if options.members < SMALL or options.requests < 1:
        parser.error(f"it takes {SMALL} members and one request at least")
    sizes, fill = (SMALL, options.members), "benchmarks.pages_site.fill_for_an_admin"
    with reader_at(sizes[0], fill) as small, reader_at(sizes[1], fill) as large:
        return 0 if compare({"Dashboard": "/admin/"}, sizes, small, large, options.requests) else 1


if __name__ == "__main__":
    sys.exit(main())
