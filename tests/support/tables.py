"""Tables on a running site, with the options and the tiles that a test chooses."""

import json
import time
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count

from websockets.sync.client import connect

PATIENCE = 30


def set_table(
    site, *, people=(0,), rules=None, kind="public", salts=None, indicator=None, racks=None, stock="", **terms
):
    """Seat new guests at the seats in `people`, and bots at the others. `terms` are fields of the table.

    Left at that, the table deals as any does, once its players have connected and sent their salts.

    With `salts` (four, empty for a bot) it is dealt at once. Add `secret` (64 hex digits) and every hand is
    known beforehand, and the record verifies.

    With `indicator` the first hand is dealt at once, by hand: `racks={0: "R1 R2 R3"}` and `stock="K4 F"`
    name the first tiles of each, and the others are made up. That record fails the check of its deal.
    """
    assert indicator or not (racks or stock), "A hand-set deal needs its indicator."
    arguments = {
        "people": people,
        "rules": rules or {"preset": "classic"},
        "kind": kind,
        "terms": terms,
        "salts": salts,
        "deal": indicator and {"indicator": indicator, "racks": racks or {}, "stock": stock},
    }
    made = site.python(
        "from tests.support.table_setter import set_up; result = set_up(**given)", given=arguments
    )
    sessions = {int(seat): session for seat, session in made["sessions"].items()}
    return SetTable(made["id"], site.urls, made["cookie_name"], sessions)


@dataclass(frozen=True)
class SetTable:
    """On the services stack, the first and the second of `people` reach different daphne processes."""

    id: str
    urls: list[str]
    cookie_name: str
    sessions: dict[int, str]

    def site_url(self, seat):
        return self.urls[list(self.sessions).index(seat) % len(self.urls)]

    def cookie(self, seat):
        return {"Cookie": f"{self.cookie_name}={self.sessions[seat]}"}

    def open(self, page, seat=0):
        """Sign a browser in as the seat's player, and take it to the table."""
        url = self.site_url(seat)
        page.context.add_cookies([{"name": self.cookie_name, "value": self.sessions[seat], "url": url}])
        page.goto(f"{url}/tables/{self.id}/")
        return page

    @contextmanager
    def connect(self, seat=0, **options):
        """A websocket client in the seat, holding the first `state`. `options` go to `websockets`."""
        url = self.site_url(seat)
        options = {"origin": url, "additional_headers": self.cookie(seat), "max_queue": None, **options}
        with connect(f"ws{url.removeprefix('http')}/ws/tables/{self.id}/", proxy=None, **options) as socket:
            yield Player(socket)


class Player:
    """Speaks docs/protocol.md. `state` is the newest one read, and `events` all that have been read."""

    _ids = count(1)

    def __init__(self, socket):
        self.socket = socket
        self.state = None
        self.events = []
        self._answers = {}
        self.until(lambda state: True)

    def until(self, condition):
        """Read frames until the newest state meets the condition, and return that state."""
        self._read_until(lambda: self.state and condition(self.state))
        return self.state

    def ask(self, frame_type, **keys):
        """Send a frame, and return its answer."""
        frame = {"type": frame_type, "id": f"test-{next(self._ids)}", **keys}
        self.socket.send(json.dumps(frame))
        # A frame that the server could not read is refused with no id.
        self._read_until(lambda: self._answers.keys() & {frame["id"], None})
        return self._answers.pop(frame["id"], None) or self._answers.pop(None)

    def play(self, move, **keys):
        """Make a move that must be accepted, and return the state that holds it."""
        answer = self.ask("move", version=self.state["version"], move={"move": move, **keys})
        assert answer["type"] == "ack", answer
        return self.until(lambda state: state["version"] >= answer["version"])

    def _read_until(self, done):
        deadline = time.monotonic() + PATIENCE
        while not done():
            assert time.monotonic() < deadline, f"Still waiting, at this state: {self.state}"
            frame = json.loads(self.socket.recv(PATIENCE))
            if frame["type"] == "state":
                self.events += frame["events"]
                if not self.state or frame["version"] >= self.state["version"]:
                    self.state = frame
            elif frame["type"] == "heartbeat":
                if self.state and frame["version"] > self.state["version"]:
                    self.socket.send('{"type": "sync"}')
            else:
                self._answers[frame["id"]] = frame
