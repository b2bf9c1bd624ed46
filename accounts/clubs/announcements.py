"""What organisers tell their club."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.clubs import limits, texts
from accounts.clubs.changes import changing, ids_of, key_of, require, tell
from accounts.models import Club, ClubAnnouncement, Notice, User
from accounts.plumbing.refusals import Refused


def of(club_id: int) -> QuerySet[ClubAnnouncement]:
    return ClubAnnouncement.objects.filter(club=club_id, author__is_banned=False).order_by("-pk")


def announce(club: Club, organiser: User, text: str, now: datetime) -> None:
    """Saying again what was said last that day is saying it once."""
    require(club, organiser)
    texts.check_may_write(organiser, now)
    if not limits.ANNOUNCEMENTS.allows(club.pk):
        message = _("A club can post %(most)d announcements a day. Try again tomorrow.")
        raise Refused(message % {"most": limits.ANNOUNCEMENTS.times})
    with changing(club, now) as club:
        last = of(club.pk).first()
        if last is not None and (last.text, last.posted_at.date()) == (text, now.date()):
            return
        posted = club.announcements.create(author=organiser, text=text, posted_at=now)
        kept = club.announcements.order_by("-pk").values("pk")[: limits.ANNOUNCEMENTS_KEPT]
        club.announcements.exclude(pk__in=kept).delete()
        told = gettext_noop("%(name)s has posted an announcement in %(club)s.")
        tell(club, ids_of(club), told, f"announcement:{posted.pk}", now, author=organiser)


def take_down(club: Club, organiser: User, announcement_id: int, now: datetime) -> None:
    with changing(club, now) as club:
        require(club, organiser)
        club.announcements.filter(pk=announcement_id).delete()
        key = key_of(club, f"announcement:{announcement_id}")
        Notice.objects.filter(user__in=club.memberships.values("user"), key=key).delete()
