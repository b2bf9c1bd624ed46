"""Answering the table screen's frames for a try. Every frame leaves through `_for_player`."""

from datetime import datetime
from typing import Annotated, Any, Literal

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from rules_engine import State
from rules_engine.fields import Json
from rules_engine.frames import refused_frame
from rules_engine.solo import PLAYER
from tables.daily import hands, tries
from tables.models.daily import REQUEST_ID_LENGTH, DailyTry
from tables.models.seat import LAYOUT_LENGTH

_NO_NUL = r"^[^\x00]*$"


class Question(BaseModel):
    """The frames that a try takes. Hint and Take back are not among them."""

    type: Literal["sync", "sort", "arrange", "move"]
    id: Annotated[str, Field(min_length=1, max_length=REQUEST_ID_LENGTH, pattern=_NO_NUL)] | None = None
    layout: Annotated[str, Field(max_length=LAYOUT_LENGTH, pattern=_NO_NUL)] = ""
    by: str | None = None
    version: int | None = None
    move: dict[str, Any] | None = None


def answer(attempt: DailyTry, question: Question, now: datetime) -> list[Json]:
    """A move is answered with its `state`, its `ack`, and then a `state` for each of the bots' moves."""
    if question.type == "arrange":
        DailyTry.objects.filter(pk=attempt.pk).update(layout=question.layout)
        return []
    table = hands.table_after(attempt.deal, attempt.moves, attempt.pk)
    table.last_id = attempt.last_request
    frames = table.answer(question.model_dump(exclude_none=True), _)
    if table.version != attempt.version:
        frames += hands.let_bots_answer(attempt.deal, table)
        if not tries.store(attempt, table, now):
            # These frames show what a move would have brought, and that move was never made.
            return [
                refused_frame(question.id, "stale", _("The table has moved on since you chose that move."))
            ]
    return [
        _for_player(each, attempt, table.state, now) if each["type"] == "state" else each for each in frames
    ]


def _for_player(frame: Json, attempt: DailyTry, latest: State, now: datetime) -> Json:
    user, seats = attempt.user, list(frame["seats"])
    seats[PLAYER] = seats[PLAYER] | {"face": user.face, "frame": user.frame or None}
    frame = frame | {"seats": seats}
    if "layout" in frame:
        frame["layout"] = attempt.layout
    if latest.result and frame["game"]["result"] and not attempt.deal.is_over(now):
        result = hands.face_down(latest.result, is_open=latest.rules.game.is_open).to_dict()
        frame["game"] = frame["game"] | {"result": result}
        if "sheet" in frame:
            frame["sheet"] = [result]
    return frame
