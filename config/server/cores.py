"""On Linux, a web process keeps to a core that no other of the site's has, with its threads behind its loop.

It can use only one core's worth of Python. Spread over several, a thread takes the interpreter whenever the
event loop lets go of it, and on a busy machine each such hand-over waits for a core. On one, the loop just
goes on. A process that finds no core free is left to the system.
"""

import os
import secrets
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from django.core.cache import cache

# A claim lapses with its process, before a new one has started.
RENEW_SECONDS = 1
CLAIM_SECONDS = 4
# Threads this nice get a quarter of a core that the loop wants too.
NICENESS = 5
# By their names, those that keep the loop's own priority.
URGENT = ("MainThread", "moves", "door")


def claim(machine: str, cores: Iterable[int], holder: str) -> int | None:
    """The first of these cores that is free, or is the holder's already."""
    for core in cores:
        key = f"core:{machine}:{core}"
        is_renewed = cache.get(key) == holder and cache.touch(key, CLAIM_SECONDS)
        if is_renewed or cache.add(key, holder, CLAIM_SECONDS):
            return core
    return None


if sys.platform == "linux":
    ALLOWED = os.sched_getaffinity(0)

    def start() -> None:
        threading.Thread(target=_keep_for_ever, name="cores", daemon=True).start()

    def step_out(niceness: int) -> None:
        """For a thread that needs no interpreter: it may use any core, and is nicer for good."""
        os.nice(niceness)
        os.sched_setaffinity(0, ALLOWED)

    def _keep_for_ever() -> None:
        # Containers on one machine share it.
        machine = Path("/proc/sys/kernel/random/boot_id").read_text().strip()
        holder, core = secrets.token_hex(8), None
        wanted = secrets.SystemRandom().sample(sorted(ALLOWED), len(ALLOWED))
        placed: dict[threading.Thread, int | None] = {}
        while True:
            wanted.sort(key=lambda each: each != core)
            core = claim(machine, wanted, holder)
            started = (each for each in threading.enumerate() if each.native_id)
            threads = [each for each in started if not each.name.startswith("outside")]
            for thread in threads:
                if placed.get(thread) != core:
                    _place(thread, core)
            placed = dict.fromkeys(threads, core)
            time.sleep(RENEW_SECONDS)

    def _place(thread: threading.Thread, core: int | None) -> None:
        # It may have ended, and a sandbox may forbid all of this.
        with suppress(OSError):
            task = thread.native_id or 0
            os.sched_setaffinity(task, ALLOWED if core is None else {core})
            if not thread.name.startswith(URGENT):
                os.setpriority(os.PRIO_PROCESS, task, os.getpriority(os.PRIO_PROCESS, os.getpid()) + NICENESS)
                # Or it would wake and take the core whenever the loop let go of the interpreter for a moment.
                os.sched_setscheduler(task, os.SCHED_BATCH, os.sched_param(0))

else:

    def start() -> None:
        """Only Linux lets a thread have a core and a niceness of its own."""

    def step_out(niceness: int) -> None:
        """As `start`."""
