"""What an evening may be put through after its measured time: too many page loads, and a restart."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

from config.load.crowd import DRAIN_SECONDS
from config.load.evening.crowd import Evening
from config.load.tally import Tally, Window, percentile_ms
from config.local.processes import Process, start_all, stop_all

RETURN_SECONDS = 120
TURNED_AWAY = ("turned away",)
# Close codes from 1000 to 1999 are those of a line that broke, or of a server that is going.
# With 4013 a tab makes way for the players.
CUT_OFF = (
    *TURNED_AWAY,
    "socket closed with 4013, in a tab",
    "could not connect",
    "socket closed with 1",
    "socket went silent",
)

Report = dict[str, Any]


def page_figures(window: Window) -> Report:
    return {
        "pages": len(window.pages),
        "page_p50_ms": percentile_ms(window.pages, 50),
        "page_p99_ms": percentile_ms(window.pages, 99),
        "sign_ins": len(window.sign_ins),
        "sign_in_p50_ms": percentile_ms(window.sign_ins, 50),
        "sign_in_max_ms": percentile_ms(window.sign_ins, 100),
        "requests": window.statuses.total(),
        "http_500": window.statuses[HTTPStatus.INTERNAL_SERVER_ERROR],
        "http_503": window.statuses[HTTPStatus.SERVICE_UNAVAILABLE],
        "http_503_p99_ms": percentile_ms(window.turned_away, 99),
        "parts": dict(window.parts),
        "parts_mb": round(window.part_bytes / 1e6, 1),
    }


@contextmanager
def trial(tally: Tally, expected: tuple[str, ...]) -> Iterator[Report]:
    """Keeps its figures apart from the evening's. Errors whose causes begin as `expected` do not count."""
    report: Report = {}
    evening, errors, missed_turns = tally.window, tally.errors.copy(), tally.missed_turns
    yield report
    new = tally.errors - errors
    excused = Counter({cause: count for cause, count in new.items() if cause.startswith(expected)})
    window, tally.window = tally.window, evening
    tally.errors -= excused
    report |= {
        "moves": window.moves.total(),
        "p50_ms": percentile_ms(window.latencies, 50),
        "p99_ms": percentile_ms(window.latencies, 99),
        **page_figures(window),
        "errors": (new - excused).total(),
        "expected_failures": dict(excused),
        "missed_turns": tally.missed_turns - missed_turns,
    }


async def restart(web: Sequence[Process], crowd: Evening, say: Callable[[str], None]) -> Report:
    """Stop all the web processes at once and start them again. Seconds count from the signal to stop."""
    with trial(crowd.tally, CUT_OFF) as report:
        start = crowd.begin_window().start
        await asyncio.to_thread(stop_all, web)
        report["stopped_seconds"] = round(time.monotonic() - start, 1)
        starting = asyncio.create_task(asyncio.to_thread(start_all, web))
        away = list(crowd.players)

        def are_all_back() -> bool:
            """Each once. Somebody is always on the way from one hand to the next."""
            away[:] = [each for each in away if not each.seated.is_set() and each in each.table.players]
            return not away

        awaited: dict[str, Callable[[], bool]] = {
            "first_back_seconds": lambda: any(player.seated.is_set() for player in crowd.players),
            "back_seconds": are_all_back,
            "tabs_back_seconds": lambda: all(tab.is_online for tab in crowd.tabs),
        }
        report |= dict.fromkeys(awaited)
        try:
            while awaited and time.monotonic() < start + RETURN_SECONDS:
                await asyncio.sleep(0.1)
                for key in [key for key, is_so in awaited.items() if is_so()]:
                    del awaited[key]
                    report[key] = round(time.monotonic() - start, 1)
                    say(f"Restart: {key} {report[key]}")
        finally:
            await starting
        if awaited:
            crowd.tally.errors[f"not everybody was back {RETURN_SECONDS} s after the restart"] += 1
        await crowd.drain(DRAIN_SECONDS)
    return report
