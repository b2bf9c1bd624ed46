"""A spectator's socket. It is sent no rack, and can ask only for a whole state."""

import time
from contextlib import suppress

from django.db import Error as DatabaseFault
from django.utils import timezone
from django.utils.translation import gettext as _

from tables.lobby import rooms
from tables.models import Table
from tables.play.broadcast import spectators_group
from tables.play.changes import changing
from tables.play.frames import Frame, refusal_frame, whole_frame
from tables.refusals import Refused
from tables.running import onward
from tables.sockets import requests, tab
from tables.sockets.closes import Close
from tables.sockets.heartbeat import heart
from tables.sockets.threads import in_thread
from tables.sockets.throttle import Bucket

# Anybody may watch, and a `sync` waits for the table's lock, so a spectator may ask for little.
BURST = 10
PER_SECOND = 0.2


class SpectatorConsumer(tab.Tab):
    async def opened(self) -> None:
        self.questions = Bucket(BURST, PER_SECOND)
        await self.subscribe(spectators_group(self.table_id))
        heart.add_spectator(self)
        await self._tell_all()

    async def closed(self) -> None:
        self.forget()

    def forget(self) -> None:
        super().forget()
        heart.spectators.discard(self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_open:
            return
        if not self.throttle.allows(time.monotonic()):
            await self.end(Close.FLOODED)
            return
        try:
            data = requests.read_object(text_data)
            if data.get("type") in tab.TYPES:
                await self.attend(data)
                return
            request: requests.Request | Refused = requests.parse(data)
        except Refused as refusal:
            request = refusal
        if not self.questions.allows(time.monotonic()):
            await self.end(Close.FLOODED)
        elif isinstance(request, Refused):
            await self.tell(refusal_frame(None, request))
        elif isinstance(request, requests.Sync):
            await self._tell_all()
        else:
            await self.tell(refusal_frame(request.id, Refused(_("A spectator can only watch."))))

    async def table_watched(self, message: dict[str, str]) -> None:
        await self.tell_state(message["frame"])

    async def user_recheck(self, message: object) -> None:
        await super().user_recheck(message)
        # It may be a block by the room's host. If the database is away, the next `sync` asks the same.
        with suppress(DatabaseFault):
            if self.is_open:
                await self._tell_all()

    async def _tell_all(self) -> None:
        try:
            for frame in await in_thread(self._whole_frames):
                await self.tell(frame)
        except Table.DoesNotExist:
            await self.end(Close.NO_TABLE)

    def _whole_frames(self) -> list[Frame]:
        user = self.reader.user
        with changing(self.table_id, timezone.now()) as live:
            if not live.table.policy.has_spectators or rooms.keeps_out(live.table, user.pk if user else None):
                raise Table.DoesNotExist
            live.table.is_watched = True
        return [whole_frame(live, None), *filter(None, [onward.next_to_watch(live.table)])]
