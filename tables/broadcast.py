"""Carrying a stored change to the table's sockets, in whichever process they are."""

import json
from typing import Any, TypedDict

from channels.layers import get_channel_layer

from tables.frames import Frame, state_frame
from tables.live import LiveTable


class Announcement(TypedDict):
    type: str
    version: int
    # By user id: the connection that holds the seat, and that seat's frame.
    seats: dict[str, tuple[str, str]]


def table_group(table_id: str) -> str:
    return f"table.{table_id}"


def encode(frame: Frame) -> str:
    return json.dumps(frame, separators=(",", ":"))


def announcement(live: LiveTable) -> Announcement:
    return {
        "type": "table.changed",
        "version": live.table.version,
        "seats": {
            str(seat.user_id): (seat.connection, encode(state_frame(live, seat)) if seat.connected else "")
            for seat in live.people
            if not seat.has_left
        },
    }


def publish(table_id: str, message: Announcement) -> None:
    """Send a change that is already stored. If it is lost, the next heartbeat shows clients the gap."""
    layer: Any = get_channel_layer()
    layer.publish(table_group(table_id), message)
