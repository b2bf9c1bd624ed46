"""Answering a message, and what becomes of it afterwards.

Sending a message mails nobody, and an answer quotes none of it. So nothing that a visitor types can reach
the address that they typed.
"""

from datetime import datetime, timedelta
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import mail, notices
from accounts.models import User
from accounts.moderation import staff_log
from accounts.moderation.texts import tidy
from accounts.plumbing.refusals import Refused
from config.models import Enquiry

# As long as the messages that tell of an answer.
KEPT_FOR: timedelta = notices.KEPT_FOR

_ANSWERED = gettext_noop("Staff have answered your message.")


def address_of(enquiry: Enquiry) -> str:
    """Where the answer will be mailed, if anywhere."""
    if not mail.has_server():
        return ""
    return (mail.confirmed_address(enquiry.user) if enquiry.user else "") or enquiry.address


@transaction.atomic
def answer(staff: User, enquiry: Enquiry, text: str, now: datetime) -> None:
    text = tidy(text, if_empty=_("Write an answer, or close the message without one."))
    still_open = Enquiry.objects.filter(pk=enquiry.pk, status=Enquiry.Status.OPEN)
    if not still_open.update(status=Enquiry.Status.ANSWERED, answer=text, settled_at=now):
        raise Refused(_("This message has already been dealt with."))
    staff_log.record(staff, gettext_noop("Answered a message"), enquiry, "", now)
    if enquiry.user_id is not None:
        notices.send(enquiry.user_id, _ANSWERED, url=reverse("contact"), key=f"enquiry:{enquiry.pk}", now=now)
    if address := address_of(enquiry):
        with translation.override(enquiry.language):
            subject = "Istaka: " + _("An answer to your message")
            why = _("This answers a message sent through the contact form. To write again:")
        mail.queue(
            address,
            subject,
            f"{text}\n\n-- \n{why}\n{settings.SITE_URL}{reverse('contact')}\n",
            enquiry.user,
            now,
        )


@transaction.atomic
def close(staff: User, enquiries: QuerySet[Enquiry], now: datetime) -> None:
    for enquiry in list(enquiries):
        still_open = Enquiry.objects.filter(pk=enquiry.pk, status=Enquiry.Status.OPEN)
        if still_open.update(status=Enquiry.Status.CLOSED, settled_at=now):
            staff_log.record(staff, gettext_noop("Closed a message"), enquiry, "", now)


def delete_old(now: datetime) -> None:
    Enquiry.objects.filter(sent_at__lt=now - KEPT_FOR).delete()


def erase(user: User, now: datetime) -> None:
    """With them goes whatever was sent under their confirmed address while they were signed out."""
    addresses = EmailAddress.objects.filter(user=user, verified=True).values("email")
    Enquiry.objects.filter(Q(user=user) | Q(user=None, address__in=addresses)).delete()


def export(user: User) -> list[Any]:
    own = Enquiry.objects.filter(user=user).order_by("pk")
    return list(own.values("sent_at", "address", "text", "status", "answer", "settled_at"))
