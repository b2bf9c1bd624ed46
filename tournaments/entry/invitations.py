"""Inviting members to an event."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.clubs.rights import members_of
from accounts.models import User
from accounts.social.friends import blocked_with
from tournaments.event import letters
from tournaments.event.invitees import to_write_to
from tournaments.event.rights import organising
from tournaments.lists import roster
from tournaments.lists.roster import Invitee
from tournaments.models import Invitation, Stage, Tournament


def preview(tournament: Tournament, organiser: User, content: bytes) -> list[roster.Line]:
    """What a file would do. Nothing is saved."""
    lines = roster.read(content, invited=_invited(tournament), blocked=blocked_with(organiser.pk))
    if tournament.club_id is None:
        return lines
    inside = set(_invitable(tournament).values_list("pk", flat=True))
    return [
        replace(line, invitee=None, fault=_("Not a member of the club."))
        if isinstance(line.invitee, int) and line.invitee not in inside
        else line
        for line in lines
    ]


def invite(tournament_id: int, organiser: User, invitees: Collection[Invitee], now: datetime) -> int:
    """Return how many names and addresses are new. Members are told once registration is open."""
    with organising(tournament_id, organiser, now) as tournament:
        new = set(invitees) - _invited(tournament) - blocked_with(organiser.pk)
        named = _invitable(tournament).filter(pk__in=[each for each in new if isinstance(each, int)])
        rows = [Invitation(tournament=tournament, user_id=pk) for pk in named.values_list("pk", flat=True)]
        rows += [Invitation(tournament=tournament, address=each) for each in new if isinstance(each, str)]
        Invitation.objects.bulk_create(rows)
        if tournament.stage != Stage.SCHEDULED:
            send_unsent(tournament, now)
        return len(rows)


def revoke(tournament_id: int, organiser: User, invitation_id: int, now: datetime) -> None:
    """A member who has registered keeps their place."""
    with organising(tournament_id, organiser, now) as tournament:
        tournament.invitations.filter(pk=invitation_id).delete()


def send_unsent(tournament: Tournament, now: datetime) -> None:
    """Once to each member, however often and under whichever name or address they are put on the list."""
    unsent, told = tournament.invitations.filter(is_sent=False), tournament.invitations.filter(is_sent=True)
    readers = to_write_to(tournament, unsent) - to_write_to(tournament, told)
    letters.send_once(tournament, readers, letters.INVITED, "invited", now)
    unsent.update(is_sent=True)


def _invitable(tournament: Tournament) -> QuerySet[User]:
    return members_of(tournament.club) if tournament.club else User.objects.members()


def _invited(tournament: Tournament) -> set[Invitee]:
    return {pk or address for pk, address in tournament.invitations.values_list("user_id", "address")}
