"""Carrying a stored change to the table's sockets, in whichever process they are."""

import json
from collections.abc import Mapping
from functools import partial
from typing import Any, TypedDict

from channels.layers import get_channel_layer
from django.db import transaction

from tables.frames import Frame, state_frame
from tables.live import LiveTable
from tables.models import Kind


class Announcement(TypedDict):
    type: str
    version: int
    # By user id: the connection that holds the seat, and that seat's frame.
    seats: dict[str, tuple[str, str]]


def table_group(table_id: str) -> str:
    return f"table.{table_id}"


def spectators_group(table_id: str) -> str:
    return f"spectators.{table_id}"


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


def announce_on_commit(live: LiveTable) -> None:
    """Tell the sockets of a change once it is stored. If that is lost, a heartbeat shows them the gap."""
    table = live.table
    transaction.on_commit(partial(publish, table_group(table.pk), announcement(live)))
    if table.kind == Kind.TOURNAMENT:
        watched = {"type": "table.watched", "frame": encode(state_frame(live, None))}
        transaction.on_commit(partial(publish, spectators_group(table.pk), watched))


def publish(group: str, message: Mapping[str, object]) -> None:
    layer: Any = get_channel_layer()
    layer.publish(group, message)
