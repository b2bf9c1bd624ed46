"""Keeps this process's open pages up to date.

Each part that anybody follows is looked at every so often, once for each language however many follow it.
That gathers the changes, and no lost message can leave a page wrong. A nudge only brings a look forward.
"""

import asyncio
import contextvars
import logging
import math
import time
from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Protocol

from channels.layers import get_channel_layer
from django.db import Error as DatabaseFault
from django.utils import timezone, translation

from accounts import parts
from accounts.credentials import Credentials, holders
from accounts.parts import Reader
from accounts.plumbing.sockets import NUDGES
from accounts.standing import online
from tables.play.broadcast import encode
from tables.sockets.closes import Close
from tables.sockets.threads import in_spare_time, in_thread

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.2
ROUNDS_SECONDS = 30
# So many frames are written before the event loop is given back to the tables.
AT_ONCE = 20
# A costly look, at a large event or for a large crowd, puts off the next by this many times its length.
PATIENCE = 40
MOST_INTERVALS = 4
# Tabs can name any number of parts with arguments. They take turns, for this long in each tick.
SHARE_SECONDS = 0.25


class Follower(Protocol):
    language: str
    reader: Reader
    credentials: Credentials | None

    async def tell_text(self, text: str) -> None: ...

    async def keep_alive(self) -> None: ...

    async def end(self, code: Close) -> None: ...


@dataclass
class Audience:
    """Those who follow one part, each with the stamp of what it shows."""

    part: parts.Part
    stamps: dict[Follower, str] = field(default_factory=dict)
    nudged: set[Follower] = field(default_factory=set)
    looked_at: float = field(default_factory=time.monotonic)

    @property
    def turn(self) -> float:
        """Parts with no arguments, such as the summons, come first. Then whichever has waited longest."""
        return self.looked_at if self.part.pattern else -math.inf


class Crier:
    def __init__(self) -> None:
        self.followers: dict[Follower, Collection[str]] = {}
        self.audiences: dict[str, Audience] = {}
        self._task: asyncio.Task[None] | None = None

    def follow(self, follower: Follower, stamps: Mapping[str, str]) -> None:
        """In place of all that it followed before."""
        for name, stamp in stamps.items():
            if name not in self.audiences:
                self.audiences[name] = Audience(parts.find(name)[0])
            audience = self.audiences[name]
            audience.stamps[follower] = stamp
            if audience.part.is_nudged:
                audience.nudged.add(follower)
        self._leave(follower, set(self.followers.get(follower, ())) - set(stamps))
        self.followers[follower] = set(stamps)
        loop = asyncio.get_running_loop()
        if self._task is None or self._task.done() or self._task.get_loop() is not loop:
            self._task = loop.create_task(self._run(), context=contextvars.Context())

    def discard(self, follower: Follower) -> None:
        self._leave(follower, self.followers.pop(follower, ()))

    def nudge(self, message: Mapping[str, Any]) -> None:
        user_ids = set(message["users"])
        for audience in self.audiences.values():
            if audience.part.is_nudged:
                audience.nudged.update(
                    each for each in audience.stamps if each.reader.user and each.reader.user.pk in user_ids
                )

    async def refresh(self, now: datetime, moment: float) -> None:
        """Look at the parts that are due at this moment, and at the others for those who were nudged."""
        spent = 0.0
        for name, audience in sorted(self.audiences.items(), key=lambda item: item[1].turn):
            if spent > SHARE_SECONDS:
                break
            due, audience.nudged = list(audience.nudged), set()
            if moment - audience.looked_at >= audience.part.every_seconds:
                due, audience.looked_at = list(audience.stamps), moment
            began = time.monotonic()
            try:
                await self._send(name, audience, due, now)
                if not audience.part.is_nudged:
                    most = MOST_INTERVALS * audience.part.every_seconds
                    audience.looked_at += min(PATIENCE * (time.monotonic() - began), most)
            except DatabaseFault as error:
                logger.warning("The part %s could not be read: %r", name, error)
            except Exception:
                logger.exception("The part %s could not be drawn", name)
            if audience.part.pattern:
                spent += time.monotonic() - began

    async def check(self, followers: Collection[Follower], now: datetime) -> None:
        """Close the sockets that no longer speak for their user. Each comes back as whoever it is by then."""
        held = {each: each.credentials for each in followers if each.credentials}
        users = await (in_spare_time if len(held) > 1 else in_thread)(holders, held.values(), now)
        for follower, credentials in held.items():
            user, before = users.get(credentials), follower.reader.user
            if user is None or before is None or user.is_banned != before.is_banned:
                self.discard(follower)
                await follower.end(Close.TRY_AGAIN)
            else:
                follower.reader = Reader(user, follower.reader.session)

    async def go_round(self, now: datetime) -> None:
        """Show the tabs that the line is alive, heal a lost recheck, and keep their users online."""
        for number, follower in enumerate(list(self.followers), 1):
            await follower.keep_alive()
            if number % AT_ONCE == 0:
                await asyncio.sleep(0)
        await self.check(self.followers, now)
        await in_spare_time(
            online.touch, {each.reader.user.pk for each in self.followers if each.reader.user}, now
        )

    async def _run(self) -> None:
        layer: Any = get_channel_layer()
        await layer.listen(NUDGES, self.nudge)
        went_round_at, took = time.monotonic(), 0.0
        while self.followers:
            # Resting as long as it has worked, it has its thread for half of the time at most.
            await asyncio.sleep(max(TICK_SECONDS, took))
            moment = time.monotonic()
            await self.refresh(timezone.now(), moment)
            if moment - went_round_at >= ROUNDS_SECONDS:
                went_round_at = moment
                try:
                    await self.go_round(timezone.now())
                except Exception as error:
                    logger.warning("Open pages could not be checked: %r", error)
            took = min(time.monotonic() - moment, ROUNDS_SECONDS / 10)

    async def _send(self, name: str, audience: Audience, due: list[Follower], now: datetime) -> None:
        held = {each: audience.stamps[each] for each in due}
        news = await in_spare_time(_news, name, held, now) if held else []
        for number, (follower, stamp, text) in enumerate(news, 1):
            if follower in audience.stamps:
                audience.stamps[follower] = stamp
                await follower.tell_text(text)
            if number % AT_ONCE == 0:
                await asyncio.sleep(0)

    def _leave(self, follower: Follower, names: Collection[str]) -> None:
        for name in names:
            audience = self.audiences[name]
            del audience.stamps[follower]
            audience.nudged.discard(follower)
            if not audience.stamps:
                del self.audiences[name]


def _news(name: str, held: Mapping[Follower, str], now: datetime) -> list[tuple[Follower, str, str]]:
    """For each follower who is behind, the new stamp and the frame."""
    by_language = defaultdict(list)
    for follower in held:
        by_language[follower.language].append(follower)
    news = []
    for language, followers in by_language.items():
        stamps: dict[Hashable, str] = {}
        frames: dict[str, str] = {}
        with translation.override(language):
            sights = parts.sights(name, [each.reader for each in followers], now)
            for follower, sight in zip(followers, sights, strict=True):
                if sight.facts not in stamps:
                    stamps[sight.facts] = sight.stamp
                if (stamp := stamps[sight.facts]) == held[follower]:
                    continue
                if stamp not in frames:
                    frames[stamp] = encode(
                        {"type": "part", "name": name, "stamp": stamp, "content": sight.draw()}
                    )
                news.append((follower, stamp, frames[stamp]))
    return news


crier = Crier()
