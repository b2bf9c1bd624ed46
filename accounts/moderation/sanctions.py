"""Which sanctions are in force, and how a player is told of one."""

from datetime import datetime

from django.db.models import F
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from accounts.models import Sanction
from accounts.models.moderation import Kind

__all__ = ["SHUT_OUT", "Kind", "Sanction", "explain", "in_force", "shut_out_by", "why_barred"]

SHUT_OUT = (Kind.SUSPENSION, Kind.BAN)


def in_force(user_id: int, kind: Kind, now: datetime) -> Sanction | None:
    """The user's sanction of this kind that ends last, in one query."""
    return _longest(user_id, (kind,), now)


def shut_out_by(user_id: int, now: datetime) -> Sanction | None:
    return _longest(user_id, SHUT_OUT, now)


def why_barred(user_id: int, kind: Kind, now: datetime) -> str:
    """`explain` for the sanction in force; empty if there is none."""
    sanction = in_force(user_id, kind, now)
    return explain(sanction) if sanction else ""


def explain(sanction: Sanction) -> str:
    """What the player may not do, until when, and why."""
    sentences = {
        Kind.WARNING: _("You have a warning, which stands until %(until)s."),
        Kind.CHAT_MUTE: _("You cannot chat until %(until)s."),
        Kind.VOICE_MUTE: _("You cannot speak at a table until %(until)s."),
        Kind.STAKE_BAR: _("You cannot play for chips until %(until)s."),
        Kind.SUSPENSION: _("You are suspended until %(until)s."),
        Kind.BAN: _("You are banned."),
    }
    until = ""
    if sanction.ends_at is not None:
        end = timezone.localtime(sanction.ends_at)
        until = f"{formats.date_format(end, 'DATETIME_FORMAT')} ({end.tzname()})"
    effect = sentences[Kind(sanction.kind)] % {"until": until}
    return _("%(effect)s The reason: %(reason)s") % {"effect": effect, "reason": sanction.reason}


def _longest(user_id: int, kinds: tuple[Kind, ...], now: datetime) -> Sanction | None:
    found = Sanction.objects.in_force(now).filter(user_id=user_id, kind__in=kinds)
    return found.order_by(F("ends_at").desc(nulls_first=True)).first()
