"""Who is in voice at a table, who of them may be heard, and the signals with which they connect."""

import secrets
from dataclasses import dataclass
from datetime import datetime

from django.db.models import F
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.moderation import sanctions
from accounts.plumbing.rates import Rate
from tables.models import Seat
from tables.models.talk import VoicePeer
from tables.play.frames import Frame
from tables.refusals import Refused
from tables.store.live import Caller
from tables.talk import relay
from tables.talk.company import Company, deliver

JOININGS = Rate("voice-joinings", times=20, seconds=60)


@dataclass(frozen=True, slots=True)
class Roster:
    frame: Frame
    # When the first speaker's VIP ends, of which no message will tell.
    lapses_at: datetime | None


def join(company: Company, now: datetime, *, agrees_to_direct: bool, call: str | None = None) -> None:
    """Whoever joins with the same `call` again is the same peer, so connections outlast a change of table."""
    if not relay.is_offered(company.policy):
        raise Refused(_("On this site voice is offered in private rooms only."), "no_voice")
    if relay.is_direct() and not agrees_to_direct:
        why = _("On this site a call shows the others in voice your network address. Agree to that to join.")
        raise Refused(why, "direct_only")
    if not JOININGS.allows(company.me.pk):
        raise Refused(_("You have joined voice many times. Wait a minute."), "too_frequent")
    key = salted_hmac("tables.talk.voice", f"{company.me.pk}|{call or secrets.token_hex(8)}").hexdigest()[:16]
    fresh = {"connection": company.mine.connection, "key": key}
    VoicePeer.objects.update_or_create(seat=company.mine, defaults=fresh)
    stir(company.table_id)


def leave(caller: Caller) -> None:
    VoicePeer.objects.filter(seat__table=caller.table_id, connection=caller.connection).delete()
    stir(caller.table_id)


def stir(table_id: str) -> None:
    """Have everybody in voice look at their roster again."""
    for peer in VoicePeer.objects.filter(seat__table=table_id).select_related("seat"):
        deliver(peer.seat, None)


def roster(company: Company, now: datetime) -> Roster | None:
    """The `voice` frame, or None if the caller has not joined."""
    peers = _peers(company)
    own_key = peers.pop(company.mine, None)
    if own_key is None:
        return None
    silences = {seat: _why_silent(seat, now) for seat in (company.mine, *peers)}
    ends = [seat.user.vip_until for seat, why in silences.items() if not why and seat.user]
    frame = {
        "type": "voice",
        "you": {
            "peer": own_key,
            "speaks": not silences[company.mine],
            "notice": silences[company.mine] or None,
        },
        "peers": [
            {
                "peer": key,
                "seat": seat.number,
                "speaks": not silences[seat],
                "muted": company.has_muted(company.me.pk, seat),
            }
            for seat, key in peers.items()
        ],
        "ice": relay.ice_for(company.me.pk, now),
    }
    return Roster(frame, min(filter(None, ends), default=None))


def signal(company: Company, to: str, kind: str, attempt: int, sdp: str, now: datetime) -> None:
    """Pass a description to a peer. One for a peer who has just gone is dropped, as it is nobody's fault."""
    if [line[:8] for line in sdp.splitlines() if line.startswith("m=")] != ["m=audio "]:
        raise Refused(_("A call carries one audio stream and nothing else."), "malformed")
    peers = _peers(company)
    own_key = peers.pop(company.mine, None)
    seat = next((seat for seat, key in peers.items() if key == to), None)
    if own_key is None or seat is None or (_why_silent(company.mine, now) and _why_silent(seat, now)):
        return
    if not relay.is_direct():
        sdp = relay.without_own_addresses(sdp)
    deliver(seat, {"type": "signal", "peer": own_key, "kind": kind, "attempt": attempt, "sdp": sdp})


def _peers(company: Company) -> dict[Seat, str]:
    """The key of each seat in voice, the caller's included, unless a block stands between the two."""
    seats = sorted(company.seats + company.elsewhere, key=lambda seat: (seat == company.mine, seat.pk))
    joined = VoicePeer.objects.filter(seat__in=seats, connection=F("seat__connection"))
    keys = dict(joined.values_list("seat", "key"))
    # Listing a room ends the direct calls that were made while it was private.
    is_offered = relay.is_offered(company.policy)
    newest = {
        seat.user_id: seat
        for seat in seats
        if seat.pk in keys
        and seat.user_id in company.people
        and (seat == company.mine or (is_offered and seat.connected and _is_other(company, seat)))
    }
    return {seat: keys[seat.pk] for seat in sorted(newest.values(), key=lambda seat: seat.number)}


def _is_other(company: Company, seat: Seat) -> bool:
    return seat.user_id != company.me.pk and not company.is_cut_off(seat.user_id)


def _why_silent(seat: Seat, now: datetime) -> str:
    if seat.user is None or not seat.user.is_vip(now):
        return _("You are listening. Only VIP members can speak.")
    return sanctions.why_barred(seat.user.pk, sanctions.Kind.VOICE_MUTE, now)
