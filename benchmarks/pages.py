"""Times the main pages on two throw-away PostgreSQL databases, one with ten times the members of the other.

    python -m benchmarks.pages [--members 100000] [--requests 40]

Each site has ten ledger entries a member. The two take turns at every request, so both feel the same machine.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

from config.load import inside
from config.local.processes import start_all
from config.local.sites import EmbeddedSite, ServicesSite

MOST_GROWTH = 2
WARM_UPS = 3
PAGES = {
    "Lobby": "/",
    "Wallet": "/wallet/",
    "Profile": "/players/{reader}/",
    "Leaderboard by SP": "/leaderboards/",
    "Leaderboard by rating": "/leaderboards/?by=rating",
    "Leaderboard by wins": "/leaderboards/?game=101&by=wins",
    "Leagues": "/leagues/",
    "League group": "/leagues/groups/{group}/",
}


@contextmanager
def reader_at(
    members: int, fill: str = "benchmarks.pages_site.fill", stack: str = "services"
) -> Iterator[subprocess.Popen[str]]:
    """A process that reads pages as a member of a site of this size."""
    print(f"Making {members:,} members", file=sys.stderr)
    with tempfile.TemporaryDirectory(prefix="istaka-pages-") as folder:
        site = (
            EmbeddedSite(Path(folder)) if stack == "embedded" else ServicesSite(Path(folder), durable=False)
        )
        try:
            start_all(site.servers)
            site.manage("migrate", "--no-input")
            made = inside.call(site, fill, members)
            if "summing" in made:
                print(f"The worker summed their past in {made['summing']:.1f} s", file=sys.stderr)
            code = f"from benchmarks.pages_site import read_pages; read_pages({made!r})"
            command = [sys.executable, "-m", "config", "shell", "--no-imports", f"--command={code}"]
            pipe = subprocess.PIPE
            with subprocess.Popen(
                command, env=site.environment, stdin=pipe, stdout=pipe, text=True
            ) as reader:
                yield reader
        finally:
            site.stop()


def read(reader: subprocess.Popen[str], path: str) -> dict[str, Any]:
    assert reader.stdin is not None
    assert reader.stdout is not None
    print(path, file=reader.stdin, flush=True)
    return dict(json.loads(reader.stdout.readline() or sys.exit(f"{path} could not be read.")))


def compare(
    pages: dict[str, str],
    sizes: tuple[int, int],
    small: subprocess.Popen[str],
    large: subprocess.Popen[str],
    requests: int,
) -> bool:
    """Print the table, and say whether every page has kept its queries and its speed."""
    is_met = True
    print(f"| Page | ms at {sizes[0]:,} | ms at {sizes[1]:,} | Ratio | Queries |\n" + "|---" * 5 + "|")
    for title, path in pages.items():
        pairs = [(read(small, path), read(large, path)) for _ in range(WARM_UPS + requests)]
        before, after = (median(pair[side]["ms"] for pair in pairs[WARM_UPS:]) for side in (0, 1))
        # Once a minute, a page also notes that its reader is online.
        queries = {min(pair[side]["queries"] for pair in pairs[WARM_UPS:]) for side in (0, 1)}
        counts = " or ".join(map(str, sorted(queries)))
        print(f"| {title} | {before:.1f} | {after:.1f} | {after / before:.2f} | {counts} |", flush=True)
        is_met &= after < MOST_GROWTH * before and len(queries) == 1
    return is_met


def main() -> int:
    parser = argparse.ArgumentParser(description="Time the main pages at two sizes of site.")
    parser.add_argument("--members", type=int, default=100_000, metavar="N", help="of the larger site")
    parser.add_argument("--requests", type=int, default=40, metavar="N", help="for each page and site")
    options = parser.parse_args()
    if options.members < 10_000 or options.requests < 1:
        parser.error("it takes 10000 members and one request at least")
    sizes = options.members // 10, options.members
    with reader_at(sizes[0]) as small, reader_at(sizes[1]) as large:
        return 0 if compare(PAGES, sizes, small, large, options.requests) else 1


if __name__ == "__main__":
    sys.exit(main())
