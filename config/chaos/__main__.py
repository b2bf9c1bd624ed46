"""Kill the parts of a throw-away site while people play on it, and check that nothing is lost."""

import argparse
import shutil
import signal
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from config.chaos import plan
from config.chaos.run import Report, run
from config.load.plan import LoadError
from config.local.processes import LaunchError

MOST_KILLS = 1000
FAULTS_SHOWN = 5


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m config.chaos", description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="chooses who dies when; default: %(default)s")
    size = parser.add_mutually_exclusive_group()
    size.add_argument("--kills", type=int, default=50, help="at least this many; default: %(default)s")
    size.add_argument("--short", action="store_true", help="kill each kind of process once, and time nothing")
    options = parser.parse_args(arguments)
    if not 1 <= options.kills <= MOST_KILLS:
        parser.error(f"--kills takes a number from 1 to {MOST_KILLS}")
    chosen = plan.short(options.seed) if options.short else plan.full(options.seed, options.kills)
    with tempfile.TemporaryDirectory(prefix="istaka-chaos-") as name:
        try:
            report = run(chosen, Path(name), partial(print, flush=True))
        except (LaunchError, LoadError) as error:
            print(f"{error}\n{_keep_logs(Path(name))}", file=sys.stderr)
            return 1
        print("", *lines(report), sep="\n")
        print("Passed." if report.ok else f"Failed with seed {options.seed}. {_keep_logs(Path(name))}")
    return 0 if report.ok else 1


def lines(report: Report) -> Iterator[str]:
    victims = ", ".join(f"{name} {count}" for name, count in sorted(report.kills.items()))
    yield f"{report.kills.total()} kills: {victims}"
    yield ", ".join(f"{count:,} {name}" for name, count in report.counts.items())
    if seconds := [each for _names, each in report.resumptions]:
        yield f"Play resumed in {median(seconds):.1f} s at the median, and {max(seconds):.1f} s at the most"
    for way, pause in report.restarts.items():
        yield f"Restarting {way} held a table up for {pause:.1f} s at the most"
    for name, faults in report.faults.items():
        yield f"{'FAILED' if faults else 'ok':6} {name}"
        yield from (f"         {fault}" for fault in faults[:FAULTS_SHOWN])
        if len(faults) > FAULTS_SHOWN:
            yield f"         and {len(faults) - FAULTS_SHOWN} more"


def _keep_logs(folder: Path) -> str:
    kept = tempfile.mkdtemp(prefix="istaka-chaos-logs-")
    for log in folder.glob("*.log"):
        shutil.copy(log, kept)
    return f"The site's logs are in {kept}."


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
