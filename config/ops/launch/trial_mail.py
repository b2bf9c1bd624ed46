"""The checklist's test mail. It goes the way of every mail, so it tests the worker's settings too."""

from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts import mail
from accounts.models import Mail, User
from accounts.plumbing.refusals import Refused
from config.models import Milestone

_NAME = "test-mail"


@transaction.atomic
def send(admin: User, now: datetime) -> str:
    """Returns the address. A test that still waits gives way to this one."""
    if not mail.has_server():
        raise Refused(_("Set EMAIL_URL first."))
    if not (address := mail.confirmed_address(admin)):
        raise Refused(_("The test goes to your own address, and you have no confirmed one."))
    if earlier := Milestone.last(_NAME):
        Mail.objects.filter(pk=earlier.facts["mail"]).delete()
    body = _("This mail was sent from the launch checklist. The site can send mail.")
    stored = mail.queue(address, "Istaka: " + _("A test mail"), body, admin, now)
    Milestone.note(_NAME, now, mail=stored.pk, server=_server(), has_passed=False)
    return address


def state(now: datetime) -> mail.State:
    """A test of other settings than today's counts for nothing."""
    test = Milestone.last(_NAME)
    if test is None or test.facts["server"] != _server():
        return mail.State.UNKNOWN
    return mail.State.SENT if test.facts["has_passed"] else _state_of(test, now)


def note_success(now: datetime) -> None:
    """Call it often: after an hour, a mail that has gone cannot be told from one that was given up."""
    test = Milestone.last(_NAME)
    if test and not test.facts["has_passed"] and _state_of(test, now) is mail.State.SENT:
        Milestone.objects.filter(pk=_NAME, at=test.at).update(facts=test.facts | {"has_passed": True})


def _state_of(test: Milestone, now: datetime) -> mail.State:
    return mail.state_of(test.facts["mail"], test.at.timestamp(), now)


def _server() -> str:
    names = ("EMAIL_HOST", "EMAIL_PORT", "EMAIL_HOST_USER", "EMAIL_HOST_PASSWORD", "DEFAULT_FROM_EMAIL")
    return salted_hmac(
        _NAME, repr([getattr(settings, name) for name in names]), algorithm="sha256"
    ).hexdigest()
