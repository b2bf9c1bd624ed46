"""The checklist's lines. Each says how things stand and, if that will not do, how to put it right."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from email.utils import parseaddr
from typing import Any

from allauth.mfa.models import Authenticator
from django.conf import settings
from django.core import checks
from django.db import Error as DatabaseFault
from django.utils import timezone, translation
from django.utils.timesince import timesince
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import mail
from accounts.models import Mail, User
from config.models import Milestone
from config.ops.launch import trial_mail

BACKUP = "backup"
# One nightly backup may be late, but not missing.
OLDEST_BACKUP = timedelta(hours=36)


@dataclass(frozen=True, slots=True)
class Line:
    finding: str
    remedy: str = ""
    offers_test: bool = False


def _mail(now: datetime) -> Line:
    if not mail.has_server():
        return Line(
            _("No mail server is set, so nobody can reset a password and staff get no alerts by mail."),
            _("Set EMAIL_URL, such as smtp+tls://user:password@host:587, and EMAIL_FROM. Then restart."),
        )
    if parseaddr(settings.DEFAULT_FROM_EMAIL)[1].endswith("@localhost"):
        return Line(
            _("Mail has no sender that other servers would accept."),
            _("Set EMAIL_FROM, such as Istaka <istaka@okey.example>. Then restart."),
        )
    state = trial_mail.state(now)
    if state is mail.State.REFUSED:
        finding = _("The mail server refused the test mail.")
        remedy = _("Check your own address, and that the server lets EMAIL_FROM send. Then test again.")
    elif state is mail.State.DELAYED or Mail.objects.filter(fault=Mail.Fault.DELAYED).exists():
        finding = _("The mail server is not taking mail.")
        remedy = _("Check the host, port and password in the worker's EMAIL_URL. Its log names the fault.")
    elif state is mail.State.WAITING:
        finding = _("The test mail is waiting to be sent.")
        remedy = _("Look again in a few seconds. If it still waits, start the worker.")
    elif state is mail.State.SENT:
        finding, remedy = _("The mail server took the test mail. See that it reached your inbox."), ""
    else:
        finding = _("These mail settings have not been tested.")
        remedy = _("Press “Send a test mail” at /admin/.")
    return Line(finding, remedy, offers_test=True)


def _operator(_now: datetime) -> Line:
    if unset := [f"ISTAKA_OPERATOR_{name.upper()}" for name, value in settings.OPERATOR.items() if not value]:
        return Line(
            _("The terms and the privacy page do not say in full who runs the site."),
            _("Set %(variables)s. Then restart.") % {"variables": ", ".join(unset)},
        )
    return Line(_("The legal pages name %(name)s.") % settings.OPERATOR)


def _relay(_now: datetime) -> Line:
    if not settings.TURN_URLS:
        return Line(
            _("There is no relay, so public tables have no voice."),
            _("Run coturn, and set TURN_URLS and TURN_SECRET. Then restart."),
        )
    return Line(_("Voice is sent through %(urls)s.") % {"urls": ", ".join(settings.TURN_URLS)})


def _second_factor(_now: datetime) -> Line:
    if not settings.STAFF_NEED_TWO_FACTOR:
        return Line(
            _("A password alone opens the admin."), _("Set ISTAKA_STAFF_TWO_FACTOR=true. Then restart.")
        )
    staff = User.objects.members().filter(is_staff=True)
    if not staff.exists():
        return Line(_("The site has no staff."), _("Run: istaka createsuperuser"))
    lacking = staff.exclude(authenticator__type=Authenticator.Type.TOTP).order_by("pk")
    if names := ", ".join(lacking.values_list("username", flat=True)):
        return Line(
            _("These have no second factor: %(names)s.") % {"names": names},
            _("Each must sign in and turn it on at /accounts/2fa/, or else lose their role."),
        )
    return Line(_("Every member of staff has a second factor."))


def _backup(now: datetime) -> Line:
    remedy = _("Run this every night: istaka backup FILE. With compose: sh backup.sh FOLDER")
    if (backup := Milestone.last(BACKUP)) is None:
        return Line(_("No backup has been made."), remedy)
    finding = _("The last backup was made %(age)s ago.") % {"age": timesince(backup.at, now)}
    return Line(finding, remedy if now - backup.at > OLDEST_BACKUP else "")


# A line's place gives its number in `istaka check --deploy`.
_LINES: dict[str, Callable[[datetime], Line]] = {
    gettext_noop("Mail"): _mail,
    gettext_noop("The operator's details"): _operator,
    gettext_noop("The relay for voice"): _relay,
    gettext_noop("Staff's second factor"): _second_factor,
    gettext_noop("Backups"): _backup,
}


def lines(now: datetime) -> dict[str, Line]:
    return {_(title): look(now) for title, look in _LINES.items()}


@translation.override("en")
def check_launch(**_options: Any) -> list[checks.CheckMessage]:
    """It may be asked before there is a database, and then still says what the settings lack."""
    warnings: list[checks.CheckMessage] = []
    for number, (title, look) in enumerate(_LINES.items(), 1):
        try:
            line = look(timezone.now())
        except DatabaseFault:
            line = Line("The database cannot be read.", "Start it, run `istaka migrate`, and check again.")
        if line.remedy:
            warnings.append(checks.Warning(line.finding, line.remedy, title, id=f"istaka.W{number:03}"))
    return warnings
