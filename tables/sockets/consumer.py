"""One player's socket. It holds no game: it reads a frame, calls a service and sends the answer."""

import asyncio
import logging
import random
import time
import uuid
from collections.abc import Callable
from contextlib import suppress

from django.db import Error as DatabaseFault
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.credentials import Credentials, lapsed
from accounts.gate import Barred
from tables import metrics
from tables.models import Table
from tables.play.broadcast import Announcement
from tables.play.frames import Frame, refusal_frame
from tables.play.racks import Arranged
from tables.refusals import Displaced, Refused, Unseated
from tables.running import onward
from tables.seats import presence
from tables.sockets import requests, tab, talk_requests
from tables.sockets.closes import Close
from tables.sockets.express import Express
from tables.sockets.heartbeat import heart, keep_layouts
from tables.sockets.switchboard import Switchboard
from tables.sockets.talk_line import Delivery, TalkLine
from tables.sockets.threads import in_moves_thread, in_thread
from tables.store import pulses
from tables.store.live import Caller

logger = logging.getLogger(__name__)

TALK_WAIT_SECONDS = 30

switchboard = Switchboard(heart.process)


class TableConsumer(tab.Tab):
    caller: Caller
    credentials: Credentials
    talk: TalkLine
    express: Express
    # The version at which this socket took the seat. Nothing older concerns it.
    seated_at: int | None = None
    may_be_moved = False
    talk_waits_since: float | None = None
    # The rack's last arrangement, until it is stored: with the next pulse, other request or close.
    arranged: Arranged | None = None

    async def opened(self) -> None:
        if (user := self.reader.user) is None:
            await self.end(Close.NO_SEAT)
            return
        self.caller = Caller(self.table_id, user.pk, uuid.uuid4().hex)
        self.talk = TalkLine(self, self.caller)
        self.express = Express(self.caller, self.layer)
        # Subscribed first, so that no change can fall between the whole state and the first announcement.
        await switchboard.plug(self)
        self.may_be_moved = True
        if frame := await self._serve(self._take_seat):
            self.may_be_moved = bool(frame.get("running", {}).get("wait"))
            self.seated_at = frame["version"]
            heart.add(self)
            await self.tell(frame)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_open:
            return
        began = time.monotonic()
        allowed = self.throttle.allows(began)
        if self.throttle.is_flooded:
            await self.end(Close.FLOODED)
            return
        request_id = request = None
        try:
            data = requests.read_object(text_data)
            request_id = requests.id_in(data)
            if not allowed:
                raise Refused(_("Too many requests at once. Wait a moment."), "too_frequent")
            if data.get("type") in tab.TYPES:
                await self.attend(data)
                return
            if data.get("type") == "talk" and self._puts_talk_off(began):
                again = {"type": "websocket.receive", "text": text_data}
                asyncio.get_running_loop().call_later(random.uniform(1, 3), self.post, again)
                return
            is_talk = data.get("type") in talk_requests.TYPES
            request = requests.parse(data, talk_requests.REQUESTS) if is_talk else requests.parse(data)
            if isinstance(request, requests.Arrange) and request.id is None:
                self.arranged = Arranged(self.caller, request.layout, timezone.now())
                return
            if not isinstance(request, requests.Move):
                await keep_layouts([self])
            answer = await self.express.play(request) if isinstance(request, requests.Move) else None
            answer = answer or await self._serve(
                lambda: request.answer(self.caller, timezone.now()),
                is_move=isinstance(request, requests.Move),
            )
            if is_talk:
                self.talk.carried_out(request)
        except Refused as refusal:
            answer = refusal_frame(request_id, refusal)
        except DatabaseFault as error:
            logger.warning("A request at table %s failed: %r", self.caller.table_id, error)
            answer = refusal_frame(request_id, Refused(_("The site is busy. Try again."), "unavailable"))
        if answer is not None:
            await self.tell(answer)
        if isinstance(request, requests.Move):
            metrics.MOVE_TIME.observe(time.monotonic() - began)

    def _puts_talk_off(self, moment: float) -> bool:
        """It costs as much as a seat, which others wait for. But without it nobody can mute or report."""
        since = self.talk_waits_since or moment
        waits = self.scope["is_crowded"]() and moment - since < TALK_WAIT_SECONDS  # type: ignore[typeddict-item]
        self.talk_waits_since = since if waits else None
        return bool(waits)

    async def table_changed(self, message: Announcement) -> None:
        if self.seated_at is None or message["version"] <= self.seated_at:
            return
        connection, frame = message["seats"].get(str(self.caller.user_id), (None, ""))
        if connection is None:
            await self.end(Close.NO_SEAT)
        elif connection != self.caller.connection:
            await self.end(Close.DISPLACED)
        elif frame:
            await self.tell_state(frame)

    async def end(self, code: Close) -> None:
        """A player whom the matchmaker has moved is first told where to, however the socket finds out."""
        if code == Close.NO_SEAT and self.may_be_moved and self.is_open:
            self.may_be_moved = False
            try:
                if table := await in_thread(onward.moved_to, self.caller.table_id, self.caller.user_id):
                    await self.tell(onward.goto_frame(table.get_absolute_url()))
            except DatabaseFault:
                code = Close.TRY_AGAIN
        await super().end(code)

    async def user_recheck(self, message: object) -> None:
        # If the database is away, the heartbeat asks the same later.
        with suppress(DatabaseFault):
            if await in_thread(lapsed, [self.credentials], timezone.now()):
                await self.end(Close.NO_SEAT)
            else:
                await self.talk.recheck()

    async def talk_delivery(self, message: Delivery) -> None:
        await self.talk.deliver(message)

    async def _serve(self, work: Callable[[], Frame | None], *, is_move: bool = False) -> Frame | None:
        """Run a service, and close the socket if it turns out to have no right to the seat."""
        try:
            return await (in_moves_thread if is_move else in_thread)(self._in_own_language, work)
        except Table.DoesNotExist:
            await self.end(Close.NO_TABLE)
        except (Barred, Unseated):
            await self.end(Close.NO_SEAT)
        except Displaced:
            await self.end(Close.DISPLACED)
        return None

    def _in_own_language(self, work: Callable[[], Frame | None]) -> Frame | None:
        with translation.override(self.language):
            return work()

    def _take_seat(self) -> Frame | None:
        now = timezone.now()
        # A lease is only ever held by a process that has a pulse.
        pulses.ensure_beating(heart.process, now)
        if self.has_hung_up:
            # It gave up while the site was slow. Its player may be back on a newer socket by now.
            return None
        return presence.connect(self.caller, heart.process, now)

    def forget(self) -> None:
        super().forget()
        switchboard.unplug(self)
        heart.discard(self)
        # The two hold each other, and would wait for a full collection.
        vars(self).pop("talk", None)

    async def closed(self) -> None:
        if heart.discard(self):
            with suppress(DatabaseFault):
                await keep_layouts([self])
            with suppress(DatabaseFault):
                await self.talk.close()
            # If the database is away, the heartbeat finds the lease with no socket and ends it.
            with suppress(DatabaseFault, Table.DoesNotExist):
                await in_thread(presence.disconnect, self.caller, timezone.now())
