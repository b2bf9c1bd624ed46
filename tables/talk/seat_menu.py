"""Muting, blocking and reporting another seat. Each answers for a bot just as it does for a person."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.moderation import reports
from accounts.social import friends
from tables.models import Seat
from tables.models.talk import ChatMessage, Hush
from tables.refusals import Refused
from tables.talk import evidence
from tables.talk.company import Company


def mute(company: Company, number: int, now: datetime) -> None:
    Hush.objects.get_or_create(seat=company.other(number), by=company.me, is_block=False)


def unmute(company: Company, number: int, now: datetime) -> None:
    _hushes(company, company.other(number)).filter(is_block=False).delete()


def block(company: Company, number: int, now: datetime) -> None:
    seat = company.other(number)
    if seat.user is None or seat.user.is_deleted:
        Hush.objects.get_or_create(seat=seat, by=company.me, is_block=True)
    else:
        friends.block(company.me, seat.user, now)


def unblock(company: Company, number: int, now: datetime) -> None:
    seat = company.other(number)
    _hushes(company, seat).filter(is_block=True).delete()
    if seat.user is not None:
        friends.unblock(company.me, seat.user)


def report(
    company: Company, number: int | None, message_id: int | None, reason: str, text: str, now: datetime
) -> None:
    """Report a message that reached the caller, even if its author has gone; or else a seat."""
    accused: User | None
    if message_id is not None:
        message = ChatMessage.objects.filter(pk=message_id).first()
        if message is None or message.author is None or company.me.pk not in message.audience:
            raise Refused(_("That message is not there to report."))
        accused, name, subject = message.author, "", f"{evidence.CHAT}{message.pk}"
    elif number is not None:
        seat = company.other(number)
        accused, name, subject = seat.user, seat.name, f"{evidence.TABLE}{company.table_id}"
    else:
        raise Refused(_("A report names a seat or a message."), "malformed")
    try:
        reports.file_report(company.me, accused, reason, text, subject=subject, now=now, bot_name=name)
    except reports.Refused as refusal:
        raise Refused(str(refusal)) from None


def _hushes(company: Company, seat: Seat) -> QuerySet[Hush]:
    """At a running table, one lasts for as long as that player's evening."""
    own = Hush.objects.filter(by=company.me)
    return own.filter(seat=seat) if seat.evening is None else own.filter(seat__evening=seat.evening)
