"""How many sockets one address or one user may hold, and how fast they may open them, in one web process.

Sockets that only look on, a page's or a spectator's, are counted apart: they never use up those for seats.
"""

import asyncio
import logging
import random
import time
from collections import OrderedDict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseFault

from accounts.plumbing.rates import subscriber
from tables.sockets.closes import Close
from tables.sockets.precedence import Rank, precedence
from tables.sockets.throttle import Bucket

logger = logging.getLogger(__name__)

PER_USER = 20
ONLOOKERS = ("/ws/page/", "/watch/")
# The time in which a spent allowance of openings comes back whole.
REFILL_SECONDS = 20
# While this many sockets are being opened or served, an onlooker waits: ever longer, up to so many times.
CROWD = 8
MOST_WAITS = 8
# From this many until the crowd has gone, pages wait too.
THRONG = 32


@dataclass(slots=True)
class Visitor:
    openings: Bucket
    held: int = 0


class Counter:
    """A visitor is forgotten once it holds nothing and its allowance is whole again."""

    def __init__(self) -> None:
        self.visitors: dict[object, Visitor] = {}
        self._idle_since: OrderedDict[object, float] = OrderedDict()

    def enter(self, who: object, most: int, now: float) -> bool:
        while self._idle_since and now - next(iter(self._idle_since.values())) >= REFILL_SECONDS:
            del self.visitors[self._idle_since.popitem(last=False)[0]]
        if who not in self.visitors:
            self.visitors[who] = Visitor(Bucket(most, most / REFILL_SECONDS))
        visitor = self.visitors[who]
        if visitor.held >= most or not visitor.openings.allows(now):
            return False
        visitor.held += 1
        self._idle_since.pop(who, None)
        return True

    def leave(self, who: object, now: float) -> None:
        self.visitors[who].held -= 1
        if not self.visitors[who].held:
            self._idle_since[who] = now


counter = Counter()


class Door:
    """Lets a socket through to `application` while its visitor is within the limit."""

    def __init__(self, application: Callable[..., Any]) -> None:
        self.application = application

    def visitor(self, scope: Mapping[str, Any]) -> tuple[object, int] | None:
        """Whom the socket counts against, and their limit."""
        raise NotImplementedError

    async def __call__(self, scope: Mapping[str, Any], receive: Any, send: Any) -> None:
        visitor, counting = self.visitor(scope), counter
        if visitor is not None and scope["path"].endswith(ONLOOKERS):
            visitor = ("onlooker", visitor[0]), visitor[1]
        if visitor is not None and not counting.enter(*visitor, time.monotonic()):
            await _turn_away(Close.FLOODED, receive, send)
            return
        try:
            await self.application(scope, receive, send)
        except DatabaseFault as error:
            # A consumer looks after its own, so this came from reading the session.
            logger.warning("A socket could not be opened: %r", error)
            await _turn_away(Close.TRY_AGAIN, receive, send)
        finally:
            if visitor is not None:
                counting.leave(visitor[0], time.monotonic())


class AddressDoor(Door):
    """Stands before the session is read, so that a socket turned away costs no query."""

    def visitor(self, scope: Mapping[str, Any]) -> tuple[object, int] | None:
        client = scope.get("client")
        return (subscriber(client[0]), settings.SOCKETS_PER_ADDRESS) if client else None


class UserDoor(Door):
    def visitor(self, scope: Mapping[str, Any]) -> tuple[object, int] | None:
        user = scope["user"]
        return (user.pk, PER_USER) if user.is_authenticated else None


class SeatsFirst:
    """When a crowd arrives, as after a restart, players get back to their seats before any tab is let in."""

    def __init__(self, application: Callable[..., Any]) -> None:
        self.application = application
        self.arriving: set[object] = set()

    def is_crowded(self) -> bool:
        """Once seated, a crowd asks for more, and a socket that queues for a thread plays no move."""
        return max(len(self.arriving), precedence.rests[Rank.SOCKET].pending) >= CROWD

    async def __call__(self, scope: Mapping[str, Any], receive: Any, send: Any) -> None:
        if scope["path"].endswith(ONLOOKERS):
            waits = 0
            while self.is_crowded() and (waits := waits + 1) <= MOST_WAITS:
                await asyncio.sleep(random.random() * waits * 0.7)
            if len(self.arriving) >= CROWD:
                await _turn_away(Close.TRY_AGAIN, receive, send)
                return
        self.arriving.add(ticket := object())
        if len(self.arriving) >= THRONG:
            precedence.door_rests.clear()
        arrived = partial(self._arrived, ticket)
        try:
            await self.application(
                {**scope, "arrived": arrived, "is_crowded": self.is_crowded}, receive, send
            )
        finally:
            arrived()

    def _arrived(self, ticket: object) -> None:
        self.arriving.discard(ticket)
        if len(self.arriving) < CROWD:
            precedence.door_rests.set()


async def _turn_away(code: Close, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.accept"})
    await send({"type": "websocket.close", "code": int(code)})
