"""The CPU time and memory of running processes, each with its children."""

import sys
import time
from collections.abc import Iterable
from contextlib import suppress

import psutil

from config.local.processes import Process


def cpu_seconds(processes: Iterable[Process]) -> dict[str, float]:
    """By name. Children that have ended count too, as PostgreSQL's do with each closed connection."""
    used = {}
    for process in processes:
        used[process.name] = 0.0
        for member in _family(process):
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


def _family(process: Process) -> list[psutil.Process]:
    try:
        parent = psutil.Process(process.pid)
        return [parent, *parent.children(recursive=True)]
    except psutil.NoSuchProcess:
        return []
