"""The services stack's channel layer."""

import logging
from typing import Any

import redis
from channels_redis.pubsub import RedisPubSubChannelLayer

logger = logging.getLogger(__name__)

PREFIX = "asgi"


class RedisLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    def __init__(self, url: str, socket_connect_timeout: float = 1, socket_timeout: float = 2) -> None:
        super().__init__(hosts=[url], prefix=PREFIX)
        # The pool notices a fork and a connection that Redis has closed, and then connects again.
        self._publisher = redis.Redis(
            connection_pool=redis.BlockingConnectionPool.from_url(
                url,
                max_connections=1,
                timeout=socket_timeout,
                socket_connect_timeout=socket_connect_timeout,
                socket_timeout=socket_timeout,
            )
        )

    def publish(self, group: str, message: dict[str, Any]) -> None:
        """Send to a group from any thread. While Redis is down the message is lost, as any publish may be."""
        try:
            self._publisher.publish(f"{PREFIX}__group__{group}", self.serialize(message))
        except redis.RedisError as error:
            logger.warning("Could not publish to %s: %s", group, error)
