"""The CPU time and memory of running processes, each with its children."""

import sys
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

import psutil

from config.local.processes import Process


def cpu_seconds(processes: Iterable[Process]) -> dict[str, float]:
    """By name. Children that have ended count too, as PostgreSQL's do with each closed connection."""
    # One look at all processes: psutil's `children` takes one for each, and the clients wait meanwhile.
    children = defaultdict(list)
    for each in psutil.process_iter(["ppid"]):
        children[each.info["ppid"]].append(each)
    used = {}
    for process in processes:
        used[process.name] = 0.0
        for member in _family(process.pid, children):
            with suppress(psutil.NoSuchProcess):
                times = member.cpu_times()
                used[process.name] += _own_seconds(member) + times.children_user + times.children_system
    return used


def megabytes(processes: Iterable[Process]) -> float:
    resident = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            resident += psutil.Process(process.pid).memory_info().rss
    return round(resident / 1e6, 1)


def _own_seconds(process: psutil.Process) -> float:
    if sys.platform == "linux":
        # psutil counts in ticks of 10 ms here. This is the clock that clock_getcpuclockid(3) names.
        with suppress(OSError):
            return time.clock_gettime(~process.pid << 3 | 2)
    times = process.cpu_times()
    return times.user + times.system


def _family(pid: int, children: Mapping[int, list[psutil.Process]]) -> Iterator[psutil.Process]:
    with suppress(psutil.NoSuchProcess):
        yield psutil.Process(pid)
    for child in children.get(pid, ()):
        yield from _family(child.pid, children)
