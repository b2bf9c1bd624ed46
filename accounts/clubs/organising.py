"""Asking to join the group Organisers, whose events may have fees and house chips."""

from datetime import datetime

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import notices
from accounts.clubs import limits
from accounts.models import OrganiserRequest, User
from accounts.moderation import roles, staff_log
from accounts.plumbing.refusals import Refused

Status = OrganiserRequest.Status


def has_the_rights(user: User) -> bool:
    return user.has_perms(roles.RIGHTS[roles.Role.ORGANISER])


def standing_request(user: User, now: datetime) -> OrganiserRequest | None:
    """One that waits, or whose answer is too recent for the member to ask again."""
    recent = OrganiserRequest.objects.exclude(answered_at__lte=now - limits.ANSWER_LASTS)
    return recent.filter(user=user).first()


@transaction.atomic
def ask(user: User, text: str, now: datetime) -> None:
    user = User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if user.is_active and not has_the_rights(user) and standing_request(user, now) is None:
        OrganiserRequest.objects.filter(user=user).delete()
        OrganiserRequest.objects.create(user=user, text=text, sent_at=now)


@transaction.atomic
def answer(admin: User, asked: OrganiserRequest, words: str, now: datetime, *, is_granted: bool) -> None:
    user = asked.user
    if is_granted and user.is_shut_out(now):
        raise Refused(_("This member is suspended or banned."))
    waiting = OrganiserRequest.objects.filter(pk=asked.pk, status=Status.OPEN)
    if not waiting.update(
        status=Status.GRANTED if is_granted else Status.REFUSED, answer=words, answered_at=now
    ):
        raise Refused(_("That request has been answered already, or taken back."))
    if is_granted:
        roles.appoint(user, roles.Role.ORGANISER)
        act = gettext_noop("Granted a request to organise")
        told = gettext_noop("You have joined the group Organisers. %(answer)s")
    else:
        act = gettext_noop("Refused a request to organise")
        told = gettext_noop("Your request to join the group Organisers was refused. %(answer)s")
    staff_log.record(admin, act, asked, words, now)
    url, key = reverse("ask_to_organise"), f"organising:{asked.pk}"
    notices.send(user.pk, told, {"answer": words}, url=url, key=key, now=now)
