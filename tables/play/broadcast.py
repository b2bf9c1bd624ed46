"""Carrying a stored change to the table's sockets, in whichever process they are."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial
from typing import Any, TypedDict

from channels.layers import get_channel_layer
from django.db import transaction
from pydantic_core import to_json

from tables.play.frames import Frame, state_frame, state_frames
from tables.store.live import LiveTable


class Announcement(TypedDict):
    type: str
    table: str
    version: int
    # By user id: the connection that holds the seat, and its frame if it is in the process addressed.
    seats: dict[str, tuple[str, str]]


def process_group(process: str) -> str:
    """Heard by one web process alone, for all of its tables."""
    return f"process.{process}"


def spectators_group(table_id: str) -> str:
    return f"spectators.{table_id}"


def encode(frame: Frame) -> str:
    return to_json(frame).decode()


def announce_on_commit(live: LiveTable, processes: Collection[str]) -> None:
    """Tell the sockets of a change once it is stored. If that is lost, a heartbeat shows them the gap."""
    for group, message in announcements(live, processes):
        transaction.on_commit(partial(publish, group, message))


def announcements(live: LiveTable, processes: Collection[str]) -> Iterator[tuple[str, Mapping[str, object]]]:
    """Each message that a change calls for, with its group."""
    table = live.table
    staying = [seat for seat in live.people if not seat.has_left]
    here = [seat for seat in staying if seat.connected]
    frames = state_frames(live, here) if here else []
    for process in processes:
        seats = {str(seat.user_id): (seat.connection, "") for seat in staying}
        for seat, frame in zip(here, frames, strict=True):
            if seat.process == process:
                seats[str(seat.user_id)] = (seat.connection, encode(frame))
        message = Announcement(type="table.changed", table=table.pk, version=table.version, seats=seats)
        yield process_group(process), message
    if table.is_watched and table.policy.has_spectators:
        watched = {"type": "table.watched", "frame": encode(state_frame(live, None))}
        yield spectators_group(table.pk), watched


def publish(group: str, message: Mapping[str, object]) -> None:
    layer: Any = get_channel_layer()
    layer.publish(group, message)
