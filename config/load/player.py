"""One signed-in client. It does what docs/protocol.md asks of a browser; its table says when to move."""

import asyncio
import secrets

from pydantic_core import from_json

from config.load.table import RETRY_SECONDS, Client, Table
from config.load.venue import Venue
from config.load.wire import HANDSHAKE_SECONDS, Json, Wire

# Displaced, no seat, no table.
FINAL_CLOSES = frozenset({4001, 4003, 4004})


class Player(Client):
    # How long it waits for a handshake.
    patience: float = HANDSHAKE_SECONDS

    def __init__(self, crowd: Venue[Table], table: Table, cookie: str, door: int) -> None:
        """`door` picks the web process."""
        super().__init__()
        self.crowd = crowd
        self.table = table
        self.cookie = cookie
        self.door = door
        # What has been asked on this socket and is not to be asked twice.
        self._asked: set[str] = set()
        table.players.append(self)

    async def connect(self, pause: float = 0) -> None:
        """Try each web process in turn until one answers."""
        ports = self.crowd.ports
        while True:
            await asyncio.sleep(pause)
            self._asked.clear()
            path = f"/ws/tables/{self.table.id}/"
            self.wire = Wire(ports[self.door % len(ports)], path, self.read, self._dropped)
            try:
                return await self.wire.open(self.cookie, self.patience)
            except OSError:
                self.crowd.tally.errors["could not connect"] += 1
                self.door += 1
                pause = self.pause_after(None)

    async def arrive(self, *, is_same_page: bool) -> None:
        """At a table to which the site has sent it."""
        await self.connect()

    def pause_after(self, code: int | None) -> float:
        """How long it waits before it connects again, after a close with this code or a try that failed."""
        return RETRY_SECONDS

    def _dropped(self, code: int) -> None:
        self.seated.clear()
        self.crowd.tally.errors[f"socket closed with {code}"] += 1
        if code in FINAL_CLOSES:
            self.table.remove(self)
        else:
            self.crowd.spawn(self.connect(self.pause_after(code)))

    def read(self, text: bytes) -> None:
        frame: Json = from_json(text)
        match frame["type"]:
            case "heartbeat" if frame["version"] > self.version:
                self.send({"type": "sync"})
            case "state" if frame["version"] >= self.version:
                self._take_state(frame, len(text))
            case "ack":
                self.table.acknowledged(frame)
            case "refused":
                self._refused(frame)
            case "goto":
                self._go_to(
                    frame["url"].rstrip("/").rpartition("/")[2] if "/tables/" in frame["url"] else None
                )

    def _take_state(self, state: Json, size: int) -> None:
        self.state, self.version, self.seat = state, state["version"], state["you"]["seat"]
        if state["events"]:
            window = self.crowd.tally.window
            window.states += 1
            window.state_bytes += size
        if not self.seated.is_set():
            self.seated.set()
            self.table.resend(self)
        self.table.heard(state)
        self._do_chores()

    def _do_chores(self) -> None:
        state = self.state
        status = state["table"]["status"]
        if status == "waiting":
            if not state["you"]["salt"]:
                self._ask("salt", {"type": "salt", "salt": secrets.token_hex(16)})
        elif status != "playing":
            flight = self.table.flight
            # The mover stays for the last move's `ack`, which may follow its `state`.
            if self.crowd.plays_again and not (flight and flight.player is self and flight.version is None):
                self._ask("again", {"type": "again", "id": "again"})
            elif self.crowd.plays_again:
                self.crowd.later(0.02, self._retry)
        elif state["seats"][self.seat]["presence"] == "replaced":
            self._ask(f"resume {self.version}", {"type": "resume"})
        elif state["game"]["phase"] == "between" and not state["you"]["ready"]:
            self._ask(f"ready {state['game']['hand']}", {"type": "ready"})

    def _ask(self, what: str, frame: Json) -> None:
        if what not in self._asked:
            self._asked.add(what)
            self.send(frame)

    def _refused(self, refusal: Json) -> None:
        # A salt, `ready` or `resume`, which have no id, may be overtaken by the table's own clock.
        is_overtaken = refusal["id"] is None and refusal["code"] == "not_allowed"
        if not is_overtaken and not self.table.refused(refusal):
            self.crowd.tally.errors[f"refused: {refusal['message']}"] += 1
            self._asked.clear()
            self.crowd.later(RETRY_SECONDS, self._retry)

    def _retry(self) -> None:
        if self.seated.is_set():
            self._do_chores()

    def _go_to(self, table_id: str | None) -> None:
        """Follow a `goto` to the next table. A tournament's has none."""
        self.close()
        old = self.table
        old.remove(self)
        if table_id is not None:
            self.table = old.successor(table_id)
            self.table.players.append(self)
            self.crowd.spawn(self.arrive(is_same_page="running" in self.state))
            self.state, self.version, self.seat = {}, -1, None
