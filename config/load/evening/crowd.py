"""The evening's crowd: people at the tables, idle tabs, and others who come and go on a schedule."""

import asyncio
import itertools
import time
from collections.abc import Callable, Coroutine, Iterable, Sequence
from http import HTTPStatus

from config.load.crowd import Crowd
from config.load.evening.browser import Browser
from config.load.evening.person import Person
from config.load.evening.tab import Tab
from config.load.plan import LoadError, Onlookers, Party, Plan
from config.load.player import Player
from config.load.table import Table
from config.load.tally import Window

CHAT_SECONDS = 60
SIGN_IN_SECONDS = 5
# How long a page that somebody has loaded stays open.
READING_SECONDS = 10


class Evening(Crowd):
    """The schedule runs from `begin_window` to `drain`, and does not wait for the server."""

    def __init__(self, ports: Sequence[int], plan: Plan, onlookers: Onlookers) -> None:
        super().__init__(ports, plan.pace, plan.seed)
        self.page_loads = plan.page_loads
        self.tabs: list[Tab] = []
        self._onlookers = onlookers
        self._people: list[Person] = []
        self._table_parts: dict[str, str] = {}
        self._pages = itertools.cycle(onlookers.pages)
        self._readers = itertools.cycle(onlookers.readers)
        self._passing: set[Tab] = set()
        self._visits = 0
        self._schedules: list[asyncio.Task[None]] = []

    async def seat(self, parties: Iterable[Party]) -> None:
        """The evening is in full swing: a page is loaded once from each process, and its tabs are open."""
        parties = list(parties)
        for port in self.ports:
            table_page = f"/tables/{parties[0].table}/"
            self._table_parts = await self._parts_of(table_page, port, parties[0].cookies[0])
            cookie = self._onlookers.readers[0][1]
            parts = {page: await self._parts_of(page, port, cookie) for page in set(self._onlookers.pages)}
        doors = itertools.cycle(self.ports)
        for page, cookies in self._onlookers.tabs.items():
            self.tabs += [Tab(self, next(doors), cookie, parts[page]) for cookie in cookies]
        await self._let_in(tab.arrive() for tab in self.tabs)
        self.spawn(self._check_lines())
        await super().seat(parties)

    def begin_window(self) -> Window:
        window, random = super().begin_window(), self.random
        lines_a_second = sum(bool(table.players) for table in self.tables.values()) / CHAT_SECONDS
        schedules = [
            self._repeat(self._read_a_page, lambda: random.expovariate(self.page_loads)),
            self._repeat(self._sign_in, lambda: SIGN_IN_SECONDS),
            self._repeat(self._chat, lambda: random.expovariate(lines_a_second)),
        ]
        self._schedules = [self.spawn(schedule) for schedule in schedules]
        return window

    async def drain(self, seconds: float) -> None:
        for schedule in self._schedules:
            schedule.cancel()
        await super().drain(seconds)
        # Every request has a time limit of its own.
        while self._visits:
            await asyncio.sleep(0.05)

    def close(self) -> None:
        super().close()
        for tab in (*self.tabs, *self._passing):
            tab.close()

    def _player(self, table: Table, cookie: str, door: int) -> Player:
        person = Person(self, table, cookie, door)
        person.parts = self._table_parts
        self._people.append(person)
        return person

    async def _parts_of(self, path: str, port: int, cookie: str) -> dict[str, str]:
        page = await Browser(self.tally, port, cookie).load(path)
        if page.status != HTTPStatus.OK:
            raise LoadError(f"{path} could not be loaded: {', '.join(self.tally.errors)}.")
        return page.parts

    async def _check_lines(self) -> None:
        while True:
            await asyncio.sleep(1)
            now = time.monotonic()
            for person in self._people:
                person.check_line(now)

    async def _repeat(
        self, work: Callable[[float], Coroutine[None, None, None]], gap: Callable[[], float]
    ) -> None:
        def end_visit(_task: object) -> None:
            self._visits -= 1

        due = time.monotonic()
        while True:
            self._visits += 1
            self.spawn(work(due)).add_done_callback(end_visit)
            due += gap()
            await asyncio.sleep(due - time.monotonic())

    async def _read_a_page(self, due: float) -> None:
        _name, cookie = next(self._readers)
        await self._open(Browser(self.tally, self.random.choice(self.ports), cookie), next(self._pages), due)

    async def _sign_in(self, due: float) -> None:
        name, _cookie = next(self._readers)
        browser = Browser(self.tally, self.random.choice(self.ports))
        if path := await browser.sign_in(name, self._onlookers.password):
            await self._open(browser, path)

    async def _open(self, browser: Browser, path: str, due: float | None = None) -> None:
        page = await browser.load(path, due)
        if page.status == HTTPStatus.OK and page.parts:
            self.spawn(self._stay(Tab(self, browser.port, browser.cookie, page.parts)))

    async def _stay(self, tab: Tab) -> None:
        self._passing.add(tab)
        await tab.connect()
        await asyncio.sleep(READING_SECONDS)
        tab.close()
        self._passing.remove(tab)

    async def _chat(self, due: float) -> None:
        if present := [person for person in self._people if person.seated.is_set()]:
            self.random.choice(present).chat()
