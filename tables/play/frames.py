"""The `state` frame: what one seat may know of its table, built from allowed fields only."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.utils import translation

from economy.catalogue import title_text
from economy.models import Tier
from rules_engine import PRESETS
from rules_engine.frames import Occupant, Terms, You, for_each, for_everybody, made_whole, refused_frame
from tables.careers.awards import nobody_won, walked_out
from tables.kinds import Policy
from tables.models import Control, Layout, Seat, Status
from tables.models.seat import SEATS
from tables.play import stakes
from tables.play.running_frames import running_part
from tables.refusals import Refused
from tables.store import history, rows
from tables.store.live import LiveTable

Frame = dict[str, Any]


def state_frame(live: LiveTable, seat: Seat | None) -> Frame:
    """The table as this seat sees it or, for None, as a spectator does."""
    return state_frames(live, [seat])[0]


def state_frames(live: LiveTable, seats: Sequence[Seat | None]) -> list[Frame]:
    """A `state_frame` for each of these. What everybody may see is worked out once."""
    languages = [seat.language if seat else "" for seat in seats]
    common = {language: _for_everybody(live, language) for language in set(languages)}
    readers = [(common[language], _you(live, seat)) for language, seat in zip(languages, seats, strict=True)]
    frames = for_each(live.state if live.is_dealt else None, live.events, readers)
    for seat, frame in zip(seats, frames, strict=True):
        if seat is None:
            # The code would still let a spectator in once the host had made the room private again.
            frame["table"] = frame["table"] | {"code": None}
        if live.table.policy.is_running:
            frame["running"] = running_part(live, seat)
    return frames


def whole_frame(live: LiveTable, seat: Seat | None) -> Frame:
    layouts = rows.where(Layout, "seat_id = %s", seat.pk) if seat else []
    frame = state_frame(live, seat)
    if live.table.policy.is_running:
        frame["running"] = running_part(live, seat, is_whole=True)
    return made_whole(frame, history.results(live.table), layouts[0].text if layouts else "")


def refusal_frame(request_id: str | None, refusal: Refused) -> Frame:
    return refused_frame(request_id, refusal.code, str(refusal))


def epoch_ms(time: datetime) -> int:
    return round(time.timestamp() * 1000)


def _ms(span: timedelta) -> int:
    return span // timedelta(milliseconds=1)


def _for_everybody(live: LiveTable, language: str) -> Frame:
    seats: list[Occupant | None] = [None] * SEATS
    policy = live.table.policy
    for seat in live.seats:
        seats[seat.number] = _occupant(seat, policy, language)
    terms = _terms(live, language)
    return for_everybody(live.table.version, terms, seats, now=epoch_ms(live.now), clock=_clock(live))


def _terms(live: LiveTable, language: str) -> Terms:
    table = live.table
    host, owner = live.host, live.seat_of(table.host_id)
    return Terms(
        id=table.pk,
        kind=table.kind,
        status=table.status,
        rules=table.rules,
        # A table whose game is gone is still told that it has closed.
        teams=table.preset in PRESETS and table.game.teams,
        commitment=table.commitment,
        tier=_tier_name(table.tier, language) if table.tier else None,
        stake=table.stake,
        code=table.code or None,
        listed=table.policy.is_listed,
        host=None if host is None else host.number,
        owner=None if owner is None else owner.number,
        event={"name": table.event_name, "url": table.event_url} if table.event_url else None,
        cap_at=epoch_ms(table.cap_at) if table.cap_at else None,
        turn_seconds=table.turn_seconds,
        paused=table.paused_at is not None,
    )


def _you(live: LiveTable, seat: Seat | None) -> You:
    return You(None) if seat is None else You(seat.number, seat.salt, seat.ready, _reward(live, seat))


def _occupant(seat: Seat, policy: Policy, language: str) -> Occupant:
    return Occupant(
        name=seat.name_at(policy),
        presence=_presence(seat),
        bot=seat.is_bot and (not policy.hides_bots or settings.LABEL_BOTS),
        vip=seat.vip,
        frame=seat.frame or None,
        title=_title(seat.title, language) if seat.title else None,
        face=seat.face,
        guest=seat.guest,
    )


def _presence(seat: Seat) -> str:
    if seat.control in (Control.REPLACED, Control.LEFT):
        return seat.control
    return "here" if seat.connected or seat.is_bot else "away"


def _clock(live: LiveTable) -> Frame | None:
    table = live.table
    if table.clock_ends_at is None or table.clock_length is None or table.paused_at is not None:
        return None
    seat = live.to_move
    return {
        "kind": table.clock,
        "seat": None if seat is None else seat.number,
        "ends_at": epoch_ms(table.clock_ends_at),
        "length": _ms(table.clock_length),
        "spare": 0 if seat is None else _ms(seat.spare),
    }


def _reward(live: LiveTable, seat: Seat) -> Frame | None:
    if live.table.status != Status.FINISHED or not live.table.policy.is_rated:
        return None
    if seat.rating_change is None and not live.table.stake:
        return None
    had_share = live.table.stake and seat.place == 1 and not nobody_won(live.seats)
    return {
        "chips": seat.prize,
        "fee": seat.fee,
        "sp": seat.sp,
        "xp": seat.xp,
        "rating": seat.rating_change,
        "forfeit": stakes.why_unpaid(seat) if had_share or walked_out(seat) else None,
    }


# One change is told to four seats, each in its own language, whoever caused it.
@lru_cache(maxsize=256)
def _title(slug: str, language: str) -> str:
    with translation.override(language or settings.LANGUAGE_CODE):
        return str(title_text(slug))


@lru_cache(maxsize=256)
def _tier_name(slug: str, language: str) -> str:
    with translation.override(language or settings.LANGUAGE_CODE):
        return str(Tier.Slug(slug).label)
