"""One player's socket. It holds no game: it reads a frame, calls a service and sends the answer."""

import logging
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import DatabaseError
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.credentials import Credentials, lapsed, user_group
from accounts.gate import Barred
from tables import presence, pulses
from tables.broadcast import Announcement, encode, table_group
from tables.frames import Frame
from tables.live import Caller
from tables.models import Table
from tables.refusals import Displaced, Refused, Unseated
from tables.sockets import requests
from tables.sockets.closes import Close
from tables.sockets.heartbeat import heart
from tables.sockets.language import language_of
from tables.sockets.threads import in_thread
from tables.sockets.throttle import Throttle

logger = logging.getLogger(__name__)


class TableConsumer(AsyncWebsocketConsumer):
    caller: Caller
    credentials: Credentials

    def __init__(self) -> None:
        super().__init__()
        self.throttle = Throttle()
        self.language = ""
        self.is_open = False
        # The version at which this socket took the seat. Nothing older concerns it.
        self.seated_at: int | None = None

    async def dispatch(self, message: Any) -> None:
        # Channels' own dispatch visits a database thread before every message, which costs a quarter of
        # a relayed move. `in_thread` looks after the connections instead.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        # Accepted even to be refused: a browser is told a close code, but never a handshake's status.
        await self.accept()
        self.is_open = True
        scope: Any = self.scope
        user = scope["user"]
        if not user.is_authenticated:
            await self.end(Close.NO_SEAT)
            return
        self.language = language_of(scope)
        self.caller = Caller(scope["url_route"]["kwargs"]["table_id"], user.pk, uuid.uuid4().hex)
        self.credentials = Credentials(user.pk, scope["session"].session_key, user.password)
        # Subscribed first, so that no change can fall between the whole state and the first announcement.
        self.groups = [table_group(self.caller.table_id), user_group(user.pk)]
        for group in self.groups:
            await self.channel_layer.group_add(group, self.channel_name)
        if frame := await self._serve(self._take_seat):
            self.seated_at = frame["version"]
            heart.add(self)
            await self.tell(frame)

    async def disconnect(self, code: int) -> None:
        self.is_open = False
        await self._give_up_seat()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_open:
            return
        allowed = self.throttle.allows(time.monotonic())
        if self.throttle.is_flooded:
            await self.end(Close.FLOODED)
            return
        request_id = None
        with translation.override(self.language):
            try:
                data = requests.read_object(text_data)
                request_id = requests.id_in(data)
                if not allowed:
                    raise Refused(_("Too many requests at once. Wait a moment."), "too_frequent")
                request = requests.parse(data)
                answer = await self._serve(lambda: request.answer(self.caller, timezone.now()))
            except Refused as refusal:
                answer = _refusal(request_id, refusal)
            except DatabaseError as error:
                logger.warning("A request at table %s failed: %r", self.caller.table_id, error)
                answer = _refusal(request_id, Refused(_("The site is busy. Try again."), "unavailable"))
        if answer is not None:
            await self.tell(answer)

    async def table_changed(self, message: Announcement) -> None:
        if self.seated_at is None or message["version"] <= self.seated_at:
            return
        connection, frame = message["seats"].get(str(self.caller.user_id), (None, ""))
        if connection is None:
            await self.end(Close.NO_SEAT)
        elif connection != self.caller.connection:
            await self.end(Close.DISPLACED)
        elif frame and self.is_open:
            await self.send(frame)

    async def user_recheck(self, message: object) -> None:
        if await in_thread(lapsed, [self.credentials], timezone.now()):
            await self.end(Close.NO_SEAT)

    async def tell(self, frame: Frame) -> None:
        if self.is_open:
            await self.send(encode(frame))

    async def end(self, code: Close) -> None:
        """Close the socket. It loses its rights now, and not when the peer cares to answer."""
        if self.is_open:
            self.is_open = False
            await self.close(code)
            await self._give_up_seat()

    async def _serve(self, work: Callable[[], Frame | None]) -> Frame | None:
        """Run a service, and close the socket if it turns out to have no right to the seat."""
        try:
            return await in_thread(work)
        except Table.DoesNotExist:
            await self.end(Close.NO_TABLE)
        except (Barred, Unseated):
            await self.end(Close.NO_SEAT)
        except Displaced:
            await self.end(Close.DISPLACED)
        return None

    def _take_seat(self) -> Frame:
        now = timezone.now()
        # A lease is only ever held by a process that has a pulse.
        pulses.beat(heart.process, now)
        with translation.override(self.language):
            return presence.connect(self.caller, heart.process, now)

    async def _give_up_seat(self) -> None:
        if heart.discard(self):
            # If the database is away, the heartbeat finds the lease with no socket and ends it.
            with suppress(DatabaseError, Table.DoesNotExist):
                await in_thread(presence.disconnect, self.caller, timezone.now())


def _refusal(request_id: str | None, refusal: Refused) -> Frame:
    return {"type": "refused", "id": request_id, "code": refusal.code, "message": str(refusal)}
