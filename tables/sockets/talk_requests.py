"""The frames of chat, cards and voice that a client may send, each with the one service that it calls."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from accounts.models.moderation import LONGEST_TEXT
from economy.treats import Kind
from tables.play.frames import Frame
from tables.sockets.requests import Request, SeatNumber
from tables.store.live import Caller
from tables.talk import cards, chat, seat_menu, treats, voice
from tables.talk.company import company_of
from tables.talk.overview import overview

TYPES = (
    *("talk", "chat", "phrase", "mute", "unmute", "block", "unblock", "report"),
    *("card", "befriend", "treat"),
    *("join_voice", "leave_voice", "signal"),
)


class Overview(Request):
    type: Literal["talk"]

    def run(self, caller: Caller, now: datetime) -> Frame:
        return overview(company_of(caller), now) | {"id": self.id}


class Chat(Request):
    type: Literal["chat"]
    text: str

    def run(self, caller: Caller, now: datetime) -> None:
        chat.write(company_of(caller), self.text, now)


class Phrase(Request):
    type: Literal["phrase"]
    phrase: str

    def run(self, caller: Caller, now: datetime) -> None:
        chat.say_phrase(company_of(caller), self.phrase, now)


class Hush(Request):
    type: Literal["mute", "unmute", "block", "unblock"]
    seat: SeatNumber

    def run(self, caller: Caller, now: datetime) -> Frame:
        services = {
            "mute": seat_menu.mute,
            "unmute": seat_menu.unmute,
            "block": seat_menu.block,
            "unblock": seat_menu.unblock,
        }
        services[self.type](company_of(caller), self.seat, now)
        return overview(company_of(caller), now) | {"id": self.id}


class Report(Request):
    type: Literal["report"]
    seat: SeatNumber | None = None
    message: Annotated[int, Field(gt=0, lt=2**63)] | None = None
    reason: str
    text: Annotated[str, Field(max_length=LONGEST_TEXT)] = ""

    def run(self, caller: Caller, now: datetime) -> None:
        seat_menu.report(company_of(caller), self.seat, self.message, self.reason, self.text, now)


class Card(Request):
    type: Literal["card", "befriend"]
    seat: SeatNumber

    def run(self, caller: Caller, now: datetime) -> Frame:
        company = company_of(caller)
        if self.type == "befriend":
            cards.befriend(company, self.seat, now)
        return cards.card(company, self.seat, now) | {"id": self.id}


class Treat(Request):
    type: Literal["treat"]
    seat: SeatNumber
    treat: Literal["tea", "coffee", "simit"]
    price: int

    def run(self, caller: Caller, now: datetime) -> None:
        treats.send(company_of(caller), self.seat, Kind(self.treat), self.price, now)


class JoinVoice(Request):
    type: Literal["join_voice"]
    direct: bool = False
    call: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{8,64}$")] | None = None

    def run(self, caller: Caller, now: datetime) -> None:
        voice.join(company_of(caller), now, agrees_to_direct=self.direct, call=self.call)


class LeaveVoice(Request):
    type: Literal["leave_voice"]

    def run(self, caller: Caller, now: datetime) -> None:
        voice.leave(caller)


class Signal(Request):
    type: Literal["signal"]
    peer: str
    kind: Literal["offer", "answer"]
    attempt: Annotated[int, Field(ge=0, lt=2**31)]
    sdp: str

    def run(self, caller: Caller, now: datetime) -> None:
        voice.signal(company_of(caller), self.peer, self.kind, self.attempt, self.sdp, now)


REQUESTS: TypeAdapter[Request] = TypeAdapter(
    Annotated[
        Overview | Chat | Phrase | Hush | Report | Card | Treat | JoinVoice | LeaveVoice | Signal,
        Field(discriminator="type"),
    ]
)
