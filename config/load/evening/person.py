"""A player who does at a table all that one with a browser does, besides moving."""

import asyncio
import time
from http import HTTPStatus

from config.load.evening.browser import Browser
from config.load.player import Player
from config.load.table import Table
from config.load.venue import Venue
from config.load.wire import Json

# As in static/js/socket.js.
SILENCE_SECONDS = 12
FIRST_RETRY_SECONDS = 0.3
LONGEST_RETRY_SECONDS = 2
TOO_FREQUENT = 4008
TOO_FREQUENT_SECONDS = 5

# When the rack is arranged after a draw or a take, as shares of the time until the next move.
ARRANGES = (0.25, 0.5, 0.75)
LINES = ("Hello, everybody", "Kolay gelsin", "That was the very tile that I needed!", "Çok iyi oynadın")


class Person(Player):
    patience = SILENCE_SECONDS

    def __init__(self, crowd: Venue[Table], table: Table, cookie: str, door: int) -> None:
        super().__init__(crowd, table, cookie, door)
        self.parts: dict[str, str] = {}
        self._failures = 0
        self._names: list[str | None] = []

    async def arrive(self, *, is_same_page: bool) -> None:
        if not is_same_page:
            await self._load_page()
        await self.connect()

    async def _load_page(self) -> None:
        ports = self.crowd.ports
        browser = Browser(self.crowd.tally, ports[self.door % len(ports)], self.cookie)
        while (page := await browser.load(f"/tables/{self.table.id}/")).status != HTTPStatus.OK:
            await asyncio.sleep(int(page.header("Retry-After") or 1))
        self.parts = page.parts

    async def connect(self, pause: float = 0) -> None:
        await super().connect(pause)
        self.send({"type": "follow", "parts": self.parts})

    def pause_after(self, code: int | None) -> float:
        doubled = min(FIRST_RETRY_SECONDS * 2**self._failures, LONGEST_RETRY_SECONDS)
        self._failures += 1
        pause: float = TOO_FREQUENT_SECONDS if code == TOO_FREQUENT else doubled
        return pause * self.crowd.random.uniform(0.75, 1.25)

    def check_line(self, now: float) -> None:
        if self.wire is not None and self.wire.is_open and now - self.wire.heard_at > SILENCE_SECONDS:
            self.close()
            self.crowd.tally.errors["socket went silent"] += 1
            self.crowd.spawn(self.connect(self.pause_after(None)))

    def chat(self) -> None:
        self.send({"type": "chat", "id": self.crowd.next_id(), "text": self.crowd.random.choice(LINES)})

    def send(self, frame: Json) -> int:
        self.crowd.tally.sent[f"table {frame['type']}"] += 1
        return super().send(frame)

    def read(self, text: bytes) -> None:
        if self._failures and self.table.due is not None and self.table.due < (now := time.monotonic()):
            # People do not hurry to make up the moves that an outage has cost.
            self.table.reschedule(now + self.crowd.random.uniform(0, self.crowd.pace))
        self._failures = 0
        super().read(text)

    def _take_state(self, state: Json, size: int) -> None:
        names = [seat and seat["name"] for seat in state["seats"]]
        if names != self._names or not self.seated.is_set():
            self._names = names
            self.send({"type": "talk"})
        super()._take_state(state, size)
        for event in state["events"]:
            if event["event"] == "deal":
                self.crowd.later(self.crowd.random.uniform(0, self.crowd.pace), self._sort)
            elif event["event"] in ("draw", "take") and event["seat"] == self.seat:
                for share in ARRANGES:
                    self.crowd.later(share * self.crowd.pace, self._arrange)

    def _sort(self) -> None:
        if self._has_rack():
            self.send({"type": "sort", "by": "runs"})
            self._arrange()

    def _arrange(self) -> None:
        if self._has_rack():
            game = self.state["game"]
            slots = ",".join([*game["rack"], *[""] * (32 - len(game["rack"]))])
            self.send({"type": "arrange", "layout": f"{game['hand']};{time.time() * 1000:.0f};16;{slots}"})

    def _has_rack(self) -> bool:
        game = self.state.get("game")
        return self.seated.is_set() and game is not None and game["phase"] == "playing"
