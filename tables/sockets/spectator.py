"""A spectator's socket at a tournament's table. It is sent no rack, and can ask only for a whole state."""

import time

from django.utils import timezone, translation
from django.utils.translation import gettext as _

from tables.broadcast import spectators_group
from tables.changes import reading
from tables.frames import Frame, refusal_frame, whole_frame
from tables.models import Kind, Table
from tables.refusals import Refused
from tables.sockets import requests
from tables.sockets.base import Socket
from tables.sockets.closes import Close
from tables.sockets.heartbeat import heart
from tables.sockets.threads import in_thread


class SpectatorConsumer(Socket):
    async def opened(self) -> None:
        await self.subscribe(spectators_group(self.table_id))
        heart.add_spectator(self)
        await self._tell_all()

    async def closed(self) -> None:
        heart.spectators.discard(self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.throttle.allows(time.monotonic()):
            await self.end(Close.FLOODED)
            return
        with translation.override(self.language):
            try:
                request = requests.parse(requests.read_object(text_data))
            except Refused as refusal:
                await self.tell(refusal_frame(None, refusal))
                return
            if isinstance(request, requests.Sync):
                await self._tell_all()
            else:
                await self.tell(refusal_frame(request.id, Refused(_("A spectator can only watch."))))

    async def table_watched(self, message: dict[str, str]) -> None:
        if self.is_open:
            await self.send(message["frame"])

    async def _tell_all(self) -> None:
        try:
            await self.tell(await in_thread(self._whole_frame))
        except Table.DoesNotExist:
            await self.end(Close.NO_TABLE)

    def _whole_frame(self) -> Frame:
        with reading(self.table_id, timezone.now()) as live:
            if live.table.kind != Kind.TOURNAMENT:
                raise Table.DoesNotExist
            return whole_frame(live, None)
