"""The frames that a client may send, each with the one service that it calls."""

import re
from datetime import datetime
from typing import Annotated, Any, Literal

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError
from pydantic_core import from_json

from rules_engine.frames import ack_frame
from tables.lobby import rematch, rooms
from tables.models.seat import LAYOUT_LENGTH, SEATS
from tables.play import dealing, moves, racks
from tables.play.frames import Frame
from tables.refusals import Refused
from tables.review import coaching
from tables.running import wishes
from tables.seats import presence, starting, walkouts
from tables.store import rows
from tables.store.live import Caller
from tables.talk import voice

MOST_BYTES = 16 * 1024
ID_PATTERN = r"^[A-Za-z0-9_-]{1,64}$"

RequestId = Annotated[str, Field(pattern=ID_PATTERN)]
SeatNumber = Annotated[int, Field(ge=0, lt=SEATS)]


class Request(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)

    id: RequestId | None = None

    def answer(self, caller: Caller, now: datetime) -> Frame | None:
        """Carry the request out, and return the frame that answers it, if any."""
        frame = self.run(caller, now)
        if frame is not None or self.id is None:
            return frame
        return ack_frame(self.id, rows.version_of(caller.table_id))

    def run(self, caller: Caller, now: datetime) -> Frame | None:
        raise NotImplementedError


class Move(Request):
    type: Literal["move"]
    id: RequestId
    version: int
    move: dict[str, Any]

    def run(self, caller: Caller, now: datetime) -> Frame:
        receipt = moves.submit(caller, self.id, self.version, self.move, now)
        return ack_frame(self.id, receipt.version, repeat=receipt.repeat)


class Salt(Request):
    type: Literal["salt"]
    salt: Annotated[str, Field(pattern=r"^[0-9a-f]{1,64}$")]

    def run(self, caller: Caller, now: datetime) -> None:
        starting.add_salt(caller, self.salt, now)


class Sync(Request):
    type: Literal["sync"]

    def run(self, caller: Caller, now: datetime) -> Frame:
        frame = presence.sync(caller, now)
        return frame if self.id is None else frame | {"id": self.id}


class Sort(Request):
    type: Literal["sort"]
    by: Literal["runs", "pairs"]

    def run(self, caller: Caller, now: datetime) -> Frame:
        return {"type": "sorted", "id": self.id, **racks.best_arrangement(caller, self.by, now).to_dict()}


class Arrange(Request):
    type: Literal["arrange"]
    # PostgreSQL cannot store a NUL in text.
    layout: Annotated[str, Field(max_length=LAYOUT_LENGTH, pattern=r"^[^\x00]*$")]

    def run(self, caller: Caller, now: datetime) -> None:
        racks.keep_layout(caller, self.layout, now)


class Plain(Request):
    type: Literal["ready", "resume", "start", "deal_now"]

    def run(self, caller: Caller, now: datetime) -> None:
        services = {
            "ready": dealing.declare_ready,
            "resume": presence.resume,
            "start": rooms.start,
            "deal_now": wishes.deal_now,
        }
        services[self.type](caller, now)


class AboutSeat(Request):
    type: Literal["change_seat", "add_bot", "remove"]
    seat: SeatNumber

    def run(self, caller: Caller, now: datetime) -> None:
        services = {"change_seat": rooms.change_seat, "add_bot": rooms.add_bot, "remove": rooms.remove}
        services[self.type](caller, self.seat, now)


class ListRoom(Request):
    type: Literal["list_room"]
    listed: bool

    def run(self, caller: Caller, now: datetime) -> None:
        rooms.set_listed(caller, self.listed, now)
        voice.stir(caller.table_id)


class Leave(Request):
    type: Literal["leave"]
    unless_dealt: bool = False

    def run(self, caller: Caller, now: datetime) -> None:
        wishes.leave(caller, now, unless_dealt=self.unless_dealt)


class Switch(Request):
    type: Literal["wait_on", "leave_after"]
    on: bool = True

    def run(self, caller: Caller, now: datetime) -> None:
        {"wait_on": wishes.wait_on, "leave_after": wishes.leave_after}[self.type](caller, self.on, now)


class Cost(Request):
    type: Literal["cost"]

    def run(self, caller: Caller, now: datetime) -> Frame:
        return {"type": "cost", "id": self.id, **walkouts.cost_of_leaving(caller, now)}


class Again(Request):
    type: Literal["again"]

    def run(self, caller: Caller, now: datetime) -> Frame:
        return {"type": "goto", "id": self.id, "url": rematch.play_again(caller, now)}


class Hint(Request):
    type: Literal["hint"]

    def run(self, caller: Caller, now: datetime) -> Frame:
        return {"type": "hint", "id": self.id, **coaching.hint(caller, now)}


class TakeBack(Request):
    type: Literal["take_back"]
    id: RequestId

    def run(self, caller: Caller, now: datetime) -> Frame:
        receipt = coaching.take_back(caller, self.id, now)
        return ack_frame(self.id, receipt.version, repeat=receipt.repeat)


_REQUESTS: TypeAdapter[Request] = TypeAdapter(
    Annotated[
        Move
        | Salt
        | Sync
        | Sort
        | Arrange
        | Plain
        | AboutSeat
        | ListRoom
        | Leave
        | Switch
        | Cost
        | Again
        | Hint
        | TakeBack,
        Field(discriminator="type"),
    ]
)


def read_object(text: str | None) -> dict[str, Any]:
    if text is None:
        raise Refused(_("A frame must be text."), "malformed")
    if len(text.encode(errors="replace")) > MOST_BYTES:
        raise Refused(_("A frame may be 16 KB at most."), "too_large")
    try:
        data = from_json(text, allow_inf_nan=False)
    except (ValueError, TypeError):
        raise Refused(_("This frame is not JSON."), "malformed") from None
    if not isinstance(data, dict):
        raise Refused(_("A frame must be a JSON object."), "malformed")
    return data


def id_in(data: dict[str, Any]) -> str | None:
    """The frame's id if it has a good one, so that even a refusal can name it."""
    found = data.get("id")
    return found if isinstance(found, str) and re.fullmatch(ID_PATTERN, found) else None


def parse(data: dict[str, Any], known: TypeAdapter[Request] = _REQUESTS) -> Request:
    try:
        return known.validate_python(data)
    except ValidationError as error:
        fault = error.errors()[0]
        key = fault["loc"][1] if len(fault["loc"]) > 1 else "type"
        missing = fault["type"] in ("missing", "union_tag_not_found")
        message = _('This frame has no "%(key)s".') if missing else _('This frame\'s "%(key)s" is not valid.')
        raise Refused(message % {"key": key}, "malformed") from None
