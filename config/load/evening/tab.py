"""An open page that is not a table. It follows its live parts on a socket, and is never hidden."""

import asyncio

from pydantic_core import from_json

from config.load.table import Table
from config.load.venue import Venue
from config.load.wire import Json, Wire

PATH = "/ws/page/"
# As in static/js/parts.js.
FIRST_RETRY_SECONDS = 6
LONGEST_RETRY_SECONDS = 20


class Tab:
    def __init__(self, crowd: Venue[Table], port: int, cookie: str, parts: dict[str, str]) -> None:
        self.crowd = crowd
        self.port = port
        self.cookie = cookie
        self.parts = dict(parts)
        self.wire: Wire | None = None
        self._failures = 0
        self._heartbeat = asyncio.Event()
        self._is_closed = False

    @property
    def is_online(self) -> bool:
        return self.wire is not None and self.wire.is_open

    async def connect(self, pause: float = 0) -> None:
        await asyncio.sleep(pause)
        if self._is_closed:
            return
        self.wire = Wire(self.port, PATH, self._read, self._dropped)
        try:
            await self.wire.open(self.cookie)
        except OSError:
            self._retry("could not connect")
        else:
            self._send({"type": "follow", "parts": self.parts})

    async def arrive(self) -> None:
        """A tab that comes to the front sends `sync`. The answer shows that the site has caught up."""
        await self.connect()
        self._send({"type": "sync"})
        await self._heartbeat.wait()

    def close(self) -> None:
        self._is_closed = True
        if self.wire is not None:
            self.wire.close()

    def _send(self, frame: Json) -> None:
        if self.wire is not None:
            self.crowd.tally.sent[f"page {frame['type']}"] += 1
            self.wire.send(frame)

    def _read(self, text: bytes) -> None:
        frame: Json = from_json(text)
        self._failures = 0
        if frame["type"] == "part":
            self.parts[frame["name"]] = frame["stamp"]
            window = self.crowd.tally.window
            window.parts[frame["name"].partition("/")[0]] += 1
            window.part_bytes += len(text)
        elif frame["type"] == "heartbeat":
            self._heartbeat.set()
        else:
            self.crowd.tally.errors[f"a tab was sent {frame['type']}"] += 1

    def _dropped(self, code: int) -> None:
        self._retry(f"socket closed with {code}")

    def _retry(self, cause: str) -> None:
        if not self._is_closed:
            self.crowd.tally.errors[f"{cause}, in a tab"] += 1
            pause = min(FIRST_RETRY_SECONDS * 2**self._failures, LONGEST_RETRY_SECONDS)
            self._failures += 1
            self.crowd.spawn(self.connect(pause * self.crowd.random.uniform(0.5, 1.5)))
