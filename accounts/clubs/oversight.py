"""Reporting a club, and what staff do about one."""

from datetime import datetime

from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.clubs import announcements, founding, rights
from accounts.clubs.changes import changing, ids_of, messages_of, tell
from accounts.models import Club, Report, User
from accounts.moderation import reports, staff_log
from accounts.plumbing.refusals import Refused

SUBJECT = "club:"


def subject_of(club: Club) -> str:
    return f"{SUBJECT}{club.pk}"


def report(club: Club, reporter: User, reason: str, text: str, now: datetime) -> None:
    """The owner answers for it. The report keeps the club's words, which its organisers could change."""
    owner = rights.members_of(club, [rights.Role.OWNER]).first()
    if club.shut_at is not None or owner is None:
        raise Refused(_("This club has been closed down."))
    words = [club.name, club.description, *announcements.of(club.pk).values_list("text", flat=True)]
    quoted = "\n\n".join(filter(None, words))
    reports.file_report(reporter, owner, reason, text, subject=subject_of(club), now=now, quoted=quoted)


def evidence(filed: Report) -> str:
    if not filed.subject.startswith(SUBJECT):
        return ""
    club = Club.objects.get(pk=filed.subject.removeprefix(SUBJECT))
    return render_to_string("admin/clubs/evidence.html", {"club": club, "report": filed})


def rename(club: Club, moderator: User, name: str, description: str, reason: str, now: datetime) -> None:
    with changing(club, now) as club:
        _check_may_judge(club, moderator)
        if (name, description) == (club.name, club.description):
            raise Refused(_("Change the name or the description first."))
        line = staff_log.record(moderator, gettext_noop("Renamed a club"), club, f"{name}: {reason}", now)
        founding.store(club, name=name, description=description)
        for notice in messages_of(club).filter(params__has_key="club"):
            notice.params["club"] = name
            notice.save(update_fields=["params"])
        told = gettext_noop("A moderator has changed the name or description of %(club)s: %(reason)s")
        tell(club, ids_of(club, rights.RUNNERS), told, f"renamed:{line.pk}", now, reason=reason)


def close(club: Club, moderator: User, reason: str, now: datetime) -> None:
    with changing(club, now) as club:
        _check_may_judge(club, moderator)
        staff_log.record(moderator, gettext_noop("Closed a club"), club, reason, now)
        told = gettext_noop("A moderator has closed %(club)s down: %(reason)s")
        tell(club, ids_of(club), told, "shut", now, reason=reason)
        founding.shut(club, now)


def _check_may_judge(club: Club, moderator: User) -> None:
    if rights.organises(club, moderator):
        raise Refused(_("You help to run this club, so another moderator must decide about it."))
