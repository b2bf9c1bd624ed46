"""One run, from an empty folder to its report."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from config.chaos.plan import MOST_RESUME_SECONDS, Episode, Plan
from config.chaos.players import Players, ask
from config.load import inside
from config.load.plan import Acknowledged
from config.local.processes import start_all
from config.local.sites import ServicesSite

# How long the site may take to resume, or go without a move at the end, before it counts as stuck.
PATIENCE_SECONDS = 90

_BEATING = "SELECT 1 FROM tables_pulse WHERE name IN ('sweep', 'worker') AND beat_at > to_timestamp(%s)"
_UNDER_WAY = """
    SELECT (SELECT count(*) FROM tables_table WHERE status IN ('waiting', 'playing'))
        + (SELECT count(*) FROM tournaments_tournament WHERE stage = 'playing')
        + (SELECT count(*) FROM tables_dispatch)
"""

Say = Callable[[str], None]


class Stuck(Exception):
    """The site did not do what the message says."""


@dataclass
class Report:
    kills: Counter[str] = field(default_factory=Counter)
    # For each episode its victims, and the seconds from their return until play had resumed.
    resumptions: list[tuple[str, float]] = field(default_factory=list)
    # For each way to restart, the longest that any table waited for a move.
    restarts: dict[str, float] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)
    # What each check found wrong, by its name.
    faults: dict[str, list[str]] = field(default_factory=dict)

    @property
    def ok(self) -> bool:
        return not any(self.faults.values())

    def slow_resumptions(self) -> list[str]:
        slow = [(names, seconds) for names, seconds in self.resumptions if seconds > MOST_RESUME_SECONDS]
        return [f"{seconds:.1f} s after {names}" for names, seconds in slow]


def run(plan: Plan, folder: Path, say: Say) -> Report:
    variables = {
        "ISTAKA_TIMING": f"turn={plan.turn_seconds},hold={plan.turn_seconds},gather=3600,bot_pace=0",
        "ISTAKA_SOCKETS_PER_ADDRESS": "100000",
    }
    say("Starting a throw-away site")
    with ServicesSite(folder, variables, durable=not plan.is_short) as site:
        terms = {name: getattr(plan, name) for name in ("seed", "games", "tournaments", "is_short")}
        terms["tables"] = plan.tables_an_episode * (len(plan.episodes) + (0 if plan.is_short else 2))
        setting = inside.call(site, "config.chaos.setting.set_up", terms)
        report = Report()
        acknowledged = asyncio.run(_Run(plan, site, setting, report, say).play())
        say("Checking")
        told = {"acknowledged": acknowledged, "damaged": setting["damaged"]}
        found = inside.call(site, "config.chaos.checks.check", told)
    report.counts = found["counts"]
    report.faults |= found["faults"]
    if not plan.is_short:
        report.faults[f"Play resumes within {MOST_RESUME_SECONDS} s"] = report.slow_resumptions()
    return report


class _Run:
    def __init__(
        self, plan: Plan, site: ServicesSite, setting: Mapping[str, Any], report: Report, say: Say
    ) -> None:
        self.plan, self.site, self.report, self.say = plan, site, report, say
        self.players = Players(site, setting, plan.turn_seconds, plan.seed)
        self.parts = {part.name: part for part in (*site.servers, *site.processes.values())}

    async def play(self) -> list[Acknowledged]:
        stuck = self.report.faults["Nothing hangs, or dies unasked"] = []
        try:
            await self.players.arrive()
            for number, episode in enumerate(self.plan.episodes, start=1):
                await self._strike(episode, f"{number}/{len(self.plan.episodes)}")
            if not self.plan.is_short:
                await self._upgrade("one process at a time", self._restart_in_turn)
                await self._upgrade("all processes at once", self.site.restart)
            self.say("Playing the matches out")
            await self._play_out()
        except Stuck as error:
            stuck.append(f"the site did not {error}")
        finally:
            self.players.close()
        self.report.faults["Nobody is turned away"] = self.players.turned_away
        return self.players.acknowledged

    async def _strike(self, episode: Episode, label: str) -> None:
        await self.players.seat_more(self.plan.tables_an_episode)
        for name, pause in episode.pauses.items():
            await asyncio.sleep(pause)
            await asyncio.to_thread(self.parts[name].kill)
            self.report.kills[name] += 1
        await asyncio.sleep(episode.seconds)
        await asyncio.to_thread(start_all, [self.parts[name] for name in episode.pauses])
        names = ", ".join(episode.pauses)
        seconds = await self._resumption(names)
        self.report.resumptions.append((names, seconds))
        self.say(f"{label} Killed {names} for {episode.seconds:.1f} s; play resumed in {seconds:.1f} s")

    async def _upgrade(self, way: str, restart: Callable[[], None]) -> None:
        await self.players.seat_more(self.plan.tables_an_episode)
        self.players.longest_pause = 0
        await asyncio.to_thread(restart)
        await self._resumption("a restart")
        self.report.restarts[way] = self.players.longest_pause
        self.say(f"Restarted {way}")

    def _restart_in_turn(self) -> None:
        for process in self.site.processes.values():
            process.stop()
            process.start()

    async def _resumption(self, cause: str) -> float:
        """The seconds until every seat in play has been told of a new move, and both workers have run."""
        back, tables = time.time(), self.players.tables_in_play()

        async def has_resumed() -> bool:
            return self.players.have_moved(tables, back) and len(await ask(self.site, _BEATING, back)) == 2

        await self._until(has_resumed, f"resume play after {cause}")
        return time.time() - back

    async def _play_out(self) -> None:
        moves, is_over = 0, False

        async def has_got_on() -> bool:
            nonlocal is_over
            self.players.wind_down()
            await asyncio.sleep(0.5)
            is_over = await ask(self.site, _UNDER_WAY) == [(0,)]
            return is_over or len(self.players.acknowledged) > moves

        while not is_over:
            await self._until(has_got_on, "end every match")
            moves = len(self.players.acknowledged)

    async def _until(self, condition: Callable[[], Awaitable[bool]], what: str) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not await condition():
            if dead := [name for name, part in self.parts.items() if not part.running]:
                await asyncio.to_thread(self.site.start)
                raise Stuck(f"keep {', '.join(dead)} running")
            if time.monotonic() > deadline:
                raise Stuck(f"{what} in {PATIENCE_SECONDS} s")
            await asyncio.sleep(0.1)
