"""Everybody who plays during a run, and what they have seen of the outages."""

import asyncio
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import psycopg

from config.load.crowd import Crowd
from config.load.plan import Acknowledged, Party
from config.load.player import FINAL_CLOSES
from config.load.table import Client, Table
from config.local.sites import ServicesSite

PACE = 0.15
# At the end, to play the matches out. It keeps within a socket's rate limit.
LAST_PACE = 0.04
# The share of their time that slow players use, over a turn's two moves.
SLOW_SHARE = 0.7
LOOK_SECONDS = 0.05

_CALLED = """
    SELECT table_id, array_agg(user_id) FROM tables_seat JOIN tables_table t ON t.id = table_id
    WHERE kind = 'tournament' AND engaged GROUP BY table_id
"""


class Players:
    def __init__(
        self, site: ServicesSite, setting: Mapping[str, Any], turn_seconds: float, seed: int
    ) -> None:
        self._site = site
        self._cookies = dict(setting["entrants"])
        self._parties = {name: [Party(*each) for each in rows] for name, rows in setting["parties"].items()}
        paces = {"quick": PACE, "again": PACE, "slow": SLOW_SHARE * turn_seconds / 2}
        self._crowds = {name: Crowd(site.ports, pace, seed) for name, pace in paces.items()}
        for name, crowd in self._crowds.items():
            crowd.plays_again = name == "again"
        self._called: set[str] = set()
        # When the newest move was made that each player has been told of, by this machine's clock.
        self._told: dict[Client, float] = {}
        self.longest_pause = 0.0

    @property
    def acknowledged(self) -> list[Acknowledged]:
        return [move for crowd in self._crowds.values() for move in crowd.tally.acknowledged]

    @property
    def turned_away(self) -> list[str]:
        """The closes after which a client does not come back."""
        errors = sum((crowd.tally.errors for crowd in self._crowds.values()), Counter[str]())
        causes = [f"socket closed with {code}" for code in FINAL_CLOSES]
        return [f"{cause}: {errors[cause]} times" for cause in causes if errors[cause]]

    async def arrive(self) -> None:
        for name in ("slow", "again"):
            await self._crowds[name].seat(self._parties[name])
        self._crowds["quick"].spawn(self._watch())
        self._crowds["quick"].spawn(self._follow_tournaments())

    async def seat_more(self, tables: int) -> None:
        waiting = self._parties["quick"]
        await self._crowds["quick"].seat([waiting.pop(0) for _ in range(tables)])

    def tables_in_play(self) -> list[Table]:
        """Those that move quickly enough to show when play stops and resumes."""
        tables = [*self._crowds["quick"].tables.values(), *self._crowds["again"].tables.values()]
        return [table for table in tables if table.state.get("game") and table.players and not table.is_over]

    def have_moved(self, tables: Sequence[Table], since: float) -> bool:
        """Whether every seat at these tables has been told of a move made since then."""
        return all(table.is_over or self._last_move(table) > since for table in tables)

    def wind_down(self) -> None:
        """Call it until the end: those who play again stop only in a later match, so none is left alone."""
        again = self._crowds["again"]
        staying = [player for player in again.players if player in player.table.players]
        first = {party.table for party in self._parties["again"]}
        has_gone_on = all(player.table.id not in first for player in staying)
        if has_gone_on and all(player.state.get("game") and not player.table.is_over for player in staying):
            again.plays_again = False
        for crowd in self._crowds.values():
            crowd.pace = LAST_PACE

    def close(self) -> None:
        for crowd in self._crowds.values():
            crowd.close()

    def _last_move(self, table: Table) -> float:
        return min((self._told.get(player, 0) for player in table.players), default=0)

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            for table in self.tables_in_play():
                for player in table.players:
                    if player.state.get("events"):
                        self._told[player] = player.state["now"] / 1000
                if moved_at := self._last_move(table):
                    self.longest_pause = max(self.longest_pause, time.time() - moved_at)
            for table in self._crowds["quick"].tables.values():
                for player in list(table.players):
                    if table.is_over and table.flight is None:
                        player.close()
                        table.remove(player)

    async def _follow_tournaments(self) -> None:
        """A browser learns of its next table from the event's page."""
        crowd = self._crowds["quick"]
        while True:
            for table_id, user_ids in await ask(self._site, _CALLED):
                if table_id not in self._called:
                    self._called.add(table_id)
                    crowd.spawn(crowd.seat([Party(table_id, [self._cookies[each] for each in user_ids])]))
            await asyncio.sleep(1)


async def ask(site: ServicesSite, query: str, *values: object) -> list[tuple[Any, ...]]:
    """Rows from the site's database, or none while it is down."""
    try:
        async with await psycopg.AsyncConnection.connect(site.postgres.url, connect_timeout=5) as database:
            return await (await database.execute(query.encode(), values or None)).fetchall()
    except psycopg.OperationalError:
        return []
