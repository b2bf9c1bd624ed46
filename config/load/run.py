"""One load test, from an empty folder to its figures."""

import asyncio
import gc
import resource
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from config.load import floor, inside
from config.load.crowd import Crowd
from config.load.meters import cpu_seconds, megabytes
from config.load.plan import LoadError, Party, Plan
from config.load.tally import Tally, percentile_ms
from config.local.sites import EmbeddedSite, ServicesSite, Site

STACKS: dict[str, Callable[[Path, Mapping[str, str]], Site]] = {
    "embedded": EmbeddedSite,
    "services": ServicesSite,
}
# Every client comes from the one address.
VARIABLES = {"ISTAKA_SOCKETS_PER_ADDRESS": "1000000"}
SAMPLE_SECONDS = 5
MOST_WARM_UP_SECONDS = 4
MOST_FLOOR_SECONDS = 30
DRAIN_SECONDS = 30
# Files that a process has open besides its sockets.
OTHER_FILES = 200

Say = Callable[[str], None]
Report = dict[str, Any]


@dataclass
class Usage:
    """What the processes used between the start and the end of the measured time."""

    seconds: float = 0
    # Players' and bots' moves that were delivered in that time.
    moves: int = 0
    cpu: dict[str, float] = field(default_factory=dict)
    memory: list[tuple[int, float]] = field(default_factory=list)

    def ms_per_move(self, *names: str) -> float:
        return round(1000 * sum(self.cpu[name] for name in names) / self.moves, 2)


def run(plan: Plan, stack: str, seconds: float, say: Say, *, with_floor: bool = True) -> Report:
    _allow_files(plan.sockets + OTHER_FILES)
    with TemporaryDirectory(prefix="istaka-loadtest-") as name:
        say(f"Starting a throw-away site on the {stack} stack")
        with STACKS[stack](Path(name), VARIABLES) as site:
            say(f"Making {plan.sockets:,} members and their matches")
            parties = inside.populate(site, plan)
            tally, usage = asyncio.run(_play(site, plan, parties, seconds, say))
            say(f"Looking for {len(tally.acknowledged):,} acknowledged moves, and auditing the ledger")
            found = inside.inspect(site, tally.acknowledged)
        report = {"stack": stack, "tables": plan.tables, **_figures(site, plan, tally, usage, found)}
        if with_floor:
            say("Sending the same frames through the bare relay")
            least = floor.measure(Path(name), len(site.ports), _traffic(plan, tally, usage))
            cost = round(least.cpu_ms_per_move, 2)
            ratio = round(report["cpu_ms_per_move"] / cost, 2) if cost else None
            report |= {"floor_cpu_ms_per_move": cost, "floor_layer": least.layer, "ratio": ratio}
    return report


def _allow_files(needed: int) -> None:
    """Raise the limit of this process, which the site's processes inherit."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft != resource.RLIM_INFINITY and soft < needed:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (needed, hard))
        except (ValueError, OSError):
            raise LoadError(
                f"That takes {needed:,} open files, and this system allows {hard:,}. "
                "Ask for fewer tables, or raise `ulimit -Hn`."
            ) from None


async def _play(
    site: Site, plan: Plan, parties: Sequence[Party], seconds: float, say: Say
) -> tuple[Tally, Usage]:
    crowd = Crowd(site.ports, plan.pace, plan.seed)
    # A fault in a client must not pass for a quiet table.
    asyncio.get_running_loop().set_exception_handler(
        lambda _loop, fault: crowd.tally.errors.update([repr(fault.get("exception") or fault["message"])])
    )
    seating = asyncio.create_task(crowd.seat(parties))
    try:
        while not seating.done():
            say(f"Seating: {crowd.seated:,} of {plan.sockets:,} players")
            await asyncio.wait([seating], timeout=SAMPLE_SECONDS)
        seating.result()
        # A collection in this process would be taken for the server's latency.
        gc.disable()
        await asyncio.sleep(min(MOST_WARM_UP_SECONDS, seconds / 4))
        await crowd.settle(min(DRAIN_SECONDS, seconds))
        usage = await _measure(site, crowd, seconds, say)
        await crowd.drain(DRAIN_SECONDS)
    finally:
        gc.enable()
        seating.cancel()
        crowd.close()
    return crowd.tally, usage


async def _measure(site: Site, crowd: Crowd, seconds: float, say: Say) -> Usage:
    everything = [*site.processes.values(), *site.servers]
    web = [process for name, process in site.processes.items() if name.startswith(("web", "play"))]
    usage = Usage(memory=[(0, megabytes(web))])
    before = cpu_seconds(everything) | {"generator": time.process_time()}
    window = crowd.begin_window()
    # Past `seconds` only until there is a move to measure.
    while usage.seconds < seconds or (not usage.moves and usage.seconds < seconds + DRAIN_SECONDS):
        await asyncio.sleep(min(SAMPLE_SECONDS, max(seconds - usage.seconds, 0.05)))
        if dead := [process for process in everything if not process.running]:
            raise LoadError(f"{dead[0].name} died. Its log ends:\n{dead[0].output()[-4000:]}")
        usage.seconds = time.monotonic() - window.start
        usage.moves = window.moves.total() + len(window.bot_waits)
        usage.memory.append((round(usage.seconds), megabytes(web)))
        errors = crowd.tally.errors.total()
        say(f"Playing: {usage.seconds:.0f} of {seconds:g} s, {usage.moves:,} moves, {errors:,} errors")
    if not usage.moves:
        raise LoadError(f"No move was delivered: {', '.join(crowd.tally.errors) or 'the site is silent'}.")
    crowd.last_due = time.monotonic()
    after = cpu_seconds(everything) | {"generator": time.process_time()}
    usage.cpu = {name: after[name] - before[name] for name in after}
    return usage


def _figures(site: Site, plan: Plan, tally: Tally, usage: Usage, found: Report) -> Report:
    window = tally.window
    errors = tally.errors.copy()
    errors.update(f"record of {fault}" for fault in found["bad_records"])
    errors.update(f"audit: {problem}" for problem in found["audit_problems"])
    return {
        "moves": window.moves.total(),
        "errors": errors.total(),
        "lost": found["lost"],
        "p50_ms": percentile_ms(window.latencies, 50),
        "p99_ms": percentile_ms(window.latencies, 99),
        "max_ms": percentile_ms(window.latencies, 100),
        "cpu_ms_per_move": usage.ms_per_move(*site.processes),
        "cpu_ms_per_move_by_process": {name: usage.ms_per_move(name) for name in usage.cpu},
        "cores_busy": round(sum(usage.cpu.values()) / usage.seconds, 2),
        "seconds": round(usage.seconds, 1),
        "pace": plan.pace,
        "stage": plan.stage,
        "sockets": plan.sockets,
        "moves_by_game": dict(sorted(window.moves.items())),
        "staked_moves": window.staked_moves,
        "acknowledged": len(tally.acknowledged),
        "matches_finished": found["matches_finished"],
        "audit_ok": not found["audit_problems"],
        "error_causes": dict(errors),
        "missed_turns": tally.missed_turns,
        "web_mb": max(size for _second, size in usage.memory),
        "web_mb_over_time": usage.memory,
        "bots": plan.bots,
        "bot_moves": len(window.bot_waits),
        "bot_wait_p50_ms": percentile_ms(window.bot_waits, 50),
        "bot_wait_p99_ms": percentile_ms(window.bot_waits, 99),
        "timeouts": len(window.timeout_delays),
        "timeout_late_p50_ms": percentile_ms(window.timeout_delays, 50),
        "timeout_late_max_ms": percentile_ms(window.timeout_delays, 100),
    }


def _traffic(plan: Plan, tally: Tally, usage: Usage) -> floor.Traffic:
    window = tally.window
    return floor.Traffic(
        tables=plan.tables,
        sockets_a_table=plan.players_a_table,
        moves_a_second=usage.moves / usage.seconds,
        move_bytes=window.move_bytes // max(window.moves.total(), 1),
        state_bytes=window.state_bytes // max(window.states, 1),
        seconds=min(usage.seconds, MOST_FLOOR_SECONDS),
    )
