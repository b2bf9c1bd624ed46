"""Times the league rollover on a throw-away PostgreSQL, while staked tables play on.

    python -m benchmarks.rollover [--members 10000 100000]

Each size gets a database of its own. The filling, the rollover and the tables are separate processes, so the
memory reported is the rollover's alone.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from config.local.processes import start_all
from config.local.sites import ServicesSite

TARGET_SECONDS = 60
COLUMNS = (
    "Members",
    "Rollover",
    "Longest step",
    "Memory before",
    "Peak memory",
    "Moves meanwhile",
    "Payouts meanwhile",
    "Move p99",
    "Slowest move",
)


def launch(site: ServicesSite, job: str, members: int) -> subprocess.Popen[str]:
    command = [sys.executable, "-m", "benchmarks.rollover_jobs", job, str(members)]
    return subprocess.Popen(
        command, env=site.environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )


def report_of(job: subprocess.Popen[str]) -> dict[str, Any]:
    """Close the job's input, which stops the tables, and read what it measured."""
    output, _ = job.communicate()
    if job.returncode:
        raise SystemExit(f"{job.args!r} failed.")
    report: dict[str, Any] = json.loads(output)
    return report


def measure(members: int) -> dict[str, Any]:
    with tempfile.TemporaryDirectory(prefix="istaka-rollover-") as folder:
        site = ServicesSite(Path(folder))
        try:
            start_all(site.servers)
            site.manage("migrate", "--no-input")
            report_of(launch(site, "fill", members))
            with launch(site, "tables", members) as tables:
                assert tables.stdout is not None
                tables.stdout.readline()
                report = report_of(launch(site, "roll", members)) | report_of(tables)
            report_of(launch(site, "check", members))
            return report
        finally:
            site.stop()


def main() -> int:
    parser = argparse.ArgumentParser(description="Time the league rollover on PostgreSQL.")
    parser.add_argument("--members", type=int, nargs="+", default=[10_000, 100_000], metavar="N")
    sizes = parser.parse_args().members
    if min(sizes) < 1000:
        parser.error("the tables need 1000 members at least")
    print("|", " | ".join(COLUMNS), "|\n" + "|---" * len(COLUMNS) + "|", flush=True)
    is_met = True
    for members in sizes:
        row = (
            "| {members:,} | {seconds:.1f} s | {longest_step_ms:.0f} ms | {before_mb:.0f} MB "
            "| {peak_mb:.0f} MB | {moves:,} | {payouts} | {p99_ms:.0f} ms | {slowest_ms:.0f} ms |"
        )
        report = measure(members)
        print(row.format(members=members, **report), flush=True)
        is_met &= report["seconds"] < TARGET_SECONDS
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
