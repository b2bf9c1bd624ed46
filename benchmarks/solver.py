"""Time the engine's solver beside two others, on the same racks. Exits 1 if a target is missed.

The solvers take turns on blocks of racks, so that a change in the machine's speed falls on all of them.
Each sees each rack once. Times are the thread's CPU time, and leave out building a solver's input.
"""

import argparse
import gc
import platform
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import fmean, median, quantiles
from time import thread_time
from typing import NamedTuple

from rules_engine import Rack

from .peers import PEERS
from .racks import dense_rack, random_rack, winning_rack

BLOCK = 50
WARM_UP = 20
P99_LIMIT_MS = 2
IMPORT_LIMIT_MS = 150

Adapter = Callable[[Rack, bool], Callable[[], object]]


class Task(NamedTuple):
    name: str
    make_rack: Callable[..., Rack]
    finishing: bool
    target: int | None


TASKS = [
    Task("`best_melds`, random 22", partial(random_rack, size=22), finishing=False, target=50),
    Task("`finish`, winning 15", winning_rack, finishing=True, target=100),
    # The engine alone, with no target: the commonest question at a table, and racks built to be hard.
    Task("`finish`, random 15", partial(random_rack, size=15), finishing=True, target=None),
    Task("`best_melds`, dense 22", partial(dense_rack, size=22), finishing=False, target=None),
    Task("`finish`, dense 15", partial(dense_rack, size=15), finishing=True, target=None),
]


def engine(rack: Rack, finishing: bool) -> Callable[[], object]:
    return rack.finish if finishing else rack.best_melds


def time_ms(call: Callable[[], object]) -> float:
    start = thread_time()
    call()
    return (thread_time() - start) * 1000


def measure(task: Task, racks: list[Rack], solvers: dict[str, Adapter]) -> dict[str, list[float]]:
    """The first few racks are not counted: they pay for each solver's set-up."""
    times: dict[str, list[float]] = {name: [] for name in solvers}
    for start in range(0, len(racks), BLOCK):
        for name, adapter in solvers.items():
            calls = [adapter(rack, task.finishing) for rack in racks[start : start + BLOCK]]
            # No solver is charged for collecting another's garbage.
            gc.collect()
            times[name] += map(time_ms, calls)
    return {name: each[WARM_UP:] for name, each in times.items()}


def report(task: Task, okeys: int, times: dict[str, list[float]]) -> bool:
    ours = times.pop("engine")
    mean, p99 = fmean(ours), quantiles(ours, n=100, method="inclusive")[-1]
    cells = [task.name, str(okeys), f"{mean:.3f}", f"{p99:.3f}"]
    is_met = True
    if task.target:
        ratio = min(map(fmean, times.values())) / mean
        cells += [f"{fmean(each):.2f} ({median(each):.2f})" for each in times.values()] + [f"{ratio:.0f}×"]
        is_met = ratio >= task.target and p99 < P99_LIMIT_MS
    else:
        cells += [""] * (len(PEERS) + 1)
    print("|", " | ".join(cells), "|" if is_met else "| MISSED", flush=True)
    return is_met


def import_ms() -> float:
    script = "import time; t = time.process_time(); import rules_engine; print(time.process_time() - t)"
    return median(float(subprocess.check_output([sys.executable, "-c", script])) for _ in range(5)) * 1000


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--racks", type=int, default=300, help="racks in each row (default: 300)")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.racks < 2:
        parser.error("--racks must be 2 or more")
    gc.freeze()
    print(
        f"Python {platform.python_version()}, {options.racks} racks a row, seed {options.seed}, times in ms\n"
    )
    columns = ["Question", "Okeys", "Mean", "p99", *(f"{name} mean (median)" for name in PEERS), "Ratio"]
    print("|", " | ".join(columns), "|\n" + "|---" * len(columns) + "|")
    met = []
    for task in TASKS:
        for okeys in range(3):
            random = Random(f"{options.seed} {task.name} {okeys}")
            racks = [task.make_rack(random, okeys=okeys) for _ in range(WARM_UP + options.racks)]
            met.append(
                report(task, okeys, measure(task, racks, {"engine": engine} | (PEERS if task.target else {})))
            )
    importing = import_ms()
    met.append(importing < IMPORT_LIMIT_MS)
    print(
        f"\nImporting the engine: {importing:.0f} ms.",
        "Every target is met." if all(met) else "A target is missed.",
    )
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
