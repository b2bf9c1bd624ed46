"""One socket's part in chat and voice. A socket that never asks for either costs nothing here."""

import asyncio
import logging
from contextlib import suppress
from typing import TypedDict

from django.db import DatabaseError
from django.utils import timezone, translation

from tables.play.frames import Frame
from tables.refusals import Displaced, Unseated
from tables.sockets import talk_requests as requests
from tables.sockets.base import Socket
from tables.sockets.closes import Close
from tables.sockets.requests import Request
from tables.sockets.threads import in_thread
from tables.store.live import Caller
from tables.talk import voice
from tables.talk.company import company_of
from tables.talk.overview import overview

logger = logging.getLogger(__name__)

# A roster is read this often in any case, which mends a lost message and notices the end of a sanction.
REREAD_SECONDS = 5.0


class Delivery(TypedDict):
    type: str
    connection: str
    frame: str | None


class TalkLine:
    __slots__ = ("_caller", "_has_overview", "_socket", "_stirred", "_voice")

    def __init__(self, socket: Socket, caller: Caller) -> None:
        self._socket = socket
        self._caller = caller
        self._has_overview = False
        self._stirred: asyncio.Event | None = None
        self._voice: asyncio.Task[None] | None = None

    def carried_out(self, request: Request) -> None:
        if isinstance(request, requests.Overview):
            self._has_overview = True
        if isinstance(request, requests.JoinVoice | requests.LeaveVoice):
            self._stop_voice()
        if isinstance(request, requests.JoinVoice):
            self._stirred = asyncio.Event()
            self._voice = asyncio.create_task(self._follow_voice(self._stirred))
        # An overview is asked for when people have changed seats.
        if isinstance(request, requests.Overview | requests.Hush):
            self._stir()

    async def deliver(self, delivery: Delivery) -> None:
        if delivery["connection"] != self._caller.connection or not self._socket.is_open:
            return
        if delivery["frame"] is None:
            self._stir()
        else:
            await self._socket.send(delivery["frame"])

    async def recheck(self) -> None:
        """The user's sanctions, blocks, clubs or VIP have changed."""
        try:
            if self._voice is not None:
                await in_thread(voice.stir, self._caller.table_id)
            if self._has_overview:
                await self._socket.tell(await in_thread(self._overview))
        except Unseated:
            await self._socket.end(Close.NO_SEAT)
        except (DatabaseError, Displaced):
            pass

    async def close(self) -> None:
        if self._voice is not None:
            self._stop_voice()
            with suppress(DatabaseError):
                await in_thread(voice.leave, self._caller)

    def _stir(self) -> None:
        if self._stirred is not None:
            self._stirred.set()

    def _stop_voice(self) -> None:
        if self._voice is not None:
            self._voice.cancel()
        self._voice = self._stirred = None

    async def _follow_voice(self, stirred: asyncio.Event) -> None:
        """Tell the client its roster whenever it differs. Only this task does, so none overtakes another."""
        told = None
        while self._socket.is_open:
            stirred.clear()
            seconds = REREAD_SECONDS
            try:
                roster = await in_thread(self._roster)
            except (Displaced, Unseated):
                return
            except DatabaseError as error:
                logger.warning("A voice roster at table %s was not read: %r", self._caller.table_id, error)
                roster = None
            if roster is not None:
                if roster.frame != told:
                    told = roster.frame
                    await self._socket.tell(told)
                if roster.lapses_at is not None:
                    seconds = min(seconds, (roster.lapses_at - timezone.now()).total_seconds())
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await stirred.wait()

    def _overview(self) -> Frame:
        with translation.override(self._socket.language):
            return overview(company_of(self._caller), timezone.now())

    def _roster(self) -> voice.Roster | None:
        with translation.override(self._socket.language):
            return voice.roster(company_of(self._caller), timezone.now())
