"""The floor's ASGI application: a stock Channels consumer that relays frames and does nothing else."""

import os
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

_URL = os.environ.get("REDIS_URL")
_PUBSUB = {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [_URL]}}
settings.configure(
    CHANNEL_LAYERS={"default": _PUBSUB if _URL else {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
)


class Relay(AsyncWebsocketConsumer):
    """At `/<group>/<size>`. A frame the size of a move goes out padded to `size`, that of a `state`."""

    async def connect(self) -> None:
        self.group, size = self.scope["path"].strip("/").split("/")
        self.size = int(size)
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.accept()

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(self.group, self.channel_name)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        text = (text_data or "").ljust(self.size)
        await self.channel_layer.group_send(self.group, {"type": "relay.frame", "text": text})

    async def relay_frame(self, message: dict[str, Any]) -> None:
        await self.send(message["text"])


application = Relay.as_asgi()
