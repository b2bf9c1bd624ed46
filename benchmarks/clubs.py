"""Times the page of a club of 1,000 members and 100 events against a small one's, on a throw-away site.

    python -m benchmarks.clubs [--stack services] [--requests 60]

The two take turns at every request, so both feel the same machine.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from config.load import inside
from config.local.processes import start_all
from config.local.sites import EmbeddedSite, ServicesSite

MOST_GROWTH = 2


def main() -> int:
    parser = argparse.ArgumentParser(description="Time a small club's page and a large one's.")
    parser.add_argument("--stack", choices=["embedded", "services"], default="services")
    parser.add_argument("--requests", type=int, default=60, metavar="N", help="for each club")
    options = parser.parse_args()
    if options.requests < 1:
        parser.error("it takes one request at least")
    with tempfile.TemporaryDirectory(prefix="istaka-clubs-") as name:
        folder = Path(name)
        site = ServicesSite(folder, durable=False) if options.stack == "services" else EmbeddedSite(folder)
        try:
            start_all(site.servers)
            site.manage("migrate", "--no-input")
            small, large = inside.call(site, "benchmarks.clubs_site.measure", options.requests)
        finally:
            site.stop()
    print("| Members | Events | Median ms | Queries | ms just after a result |\n" + "|---" * 5 + "|")
    for club in (small, large):
        print("| {members:,} | {events} | {ms:.1f} | {queries} | {fresh_ms:.1f} |".format_map(club))
    print(f"The large club takes {large['ms'] / small['ms']:.2f} times as long.")
    return 0 if large["ms"] < MOST_GROWTH * small["ms"] and large["queries"] == small["queries"] else 1


if __name__ == "__main__":
    sys.exit(main())
