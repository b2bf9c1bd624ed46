"""What a club asks of its events."""

from datetime import datetime

from django.utils.translation import gettext as _

from accounts.models import Club, ClubLink, User
from tables.refusals import Refused
from tournaments.entry import entering
from tournaments.event.changes import changing, log
from tournaments.event.rights import runs
from tournaments.models import Act, Repeat, Tournament
from tournaments.running import ending


def arrive(link: ClubLink, user: User, now: datetime) -> str:
    """Enter whoever comes by an event's link, unless that needs their word on a fee or a partner."""
    events = Tournament.objects.filter(club=link.club_id, ended_at=None, fee=0)
    event = next((each for each in events if each.get_absolute_url() == link.path), None)
    # An organiser who only tries the link must not lose the right to rule by it.
    if event is None or runs(event, user):
        return ""
    if event.by_invitation:
        # Only its organisers are shown the link, so to be given it is to be invited.
        with changing(event.pk, now):
            event.invitations.get_or_create(user=user, address="", defaults={"is_sent": True})
    if event.game.teams or not event.takes_entries:
        return ""
    try:
        entering.register(event.pk, user, now)
    except Refused as refusal:
        return str(refusal)
    return _("You have entered %(event)s.") % {"event": event.name}


def shut(club: Club, now: datetime) -> None:
    """Cancel what has not ended, with refunds. No series goes on, and no TV link."""
    while pk := club.events.filter(ended_at=None).order_by("pk").values_list("pk", flat=True).first():
        with changing(pk, now) as tournament:
            if tournament.ended_at is None:
                tournament.repeat = Repeat.ONCE
                log(tournament, Act.Kind.CANCELLATION, now)
                ending.cancel(tournament, now)
    club.events.update(tv_key=None)
