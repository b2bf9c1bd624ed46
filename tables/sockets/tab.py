"""What any tab's socket does, at a table or not: it follows the parts of its page, and answers a summons."""

from contextlib import suppress
from typing import Annotated, Any, Literal

from django.db import Error as DatabaseFault
from django.utils import timezone
from pydantic import AfterValidator, Field, TypeAdapter

from accounts import notices, parts
from accounts.credentials import Credentials, user_group
from accounts.parts import Reader
from tables.sockets import requests
from tables.sockets.base import Socket
from tables.sockets.crier import crier
from tables.sockets.threads import in_thread

MOST_PARTS = 8
TYPES = ("follow", "come")


def _known(name: str) -> str:
    parts.find(name)
    return name


class Follow(requests.Request):
    type: Literal["follow"]
    parts: Annotated[
        dict[Annotated[str, AfterValidator(_known)], Annotated[str, Field(max_length=64)]],
        Field(max_length=MOST_PARTS),
    ]


class Come(requests.Request):
    type: Literal["come"]


_REQUESTS: TypeAdapter[requests.Request] = TypeAdapter(Annotated[Follow | Come, Field(discriminator="type")])


class Tab(Socket):
    reader: Reader
    credentials: Credentials | None = None

    async def identify(self) -> None:
        scope: Any = self.scope
        user = scope["user"] if scope["user"].is_authenticated else None
        self.reader = Reader(user, scope["session"])
        if user is not None:
            self.credentials = Credentials(user.pk, scope["session"].session_key, user.password)
            await self.subscribe(user_group(user.pk))

    async def attend(self, data: dict[str, Any]) -> None:
        """Carry out a frame of one of the `TYPES`."""
        request, user = requests.parse(data, _REQUESTS), self.reader.user
        if user is not None and user.is_banned:
            return
        if isinstance(request, Follow):
            crier.follow(self, request.parts)
        elif user is not None and (url := await in_thread(notices.answer_summons, user.pk, timezone.now())):
            await self.tell({"type": "summons", "url": url})

    async def user_recheck(self, message: object) -> None:
        # If the database is away, the crier asks the same later.
        with suppress(DatabaseFault):
            await crier.check([self], timezone.now())

    async def talk_delivery(self, message: Any) -> None:
        """Talk goes to all of a user's sockets, and is only for the one that holds their seat."""

    async def keep_alive(self) -> None:
        """A table has heartbeats of its own."""

    def forget(self) -> None:
        crier.discard(self)
