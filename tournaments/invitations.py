"""Inviting members to an event."""

from collections.abc import Collection
from datetime import datetime

from accounts.friends import blocked_with
from accounts.models import User
from tournaments import letters, roster
from tournaments.models import Invitation, Stage, Tournament
from tournaments.rights import organising
from tournaments.roster import Invitee


def preview(tournament: Tournament, organiser: User, content: bytes) -> list[roster.Line]:
    """What a file would do. Nothing is saved."""
    return roster.read(content, invited=_invited(tournament), blocked=blocked_with(organiser.pk))


def invite(tournament_id: int, organiser: User, invitees: Collection[Invitee], now: datetime) -> int:
    """Return how many are newly invited. They are told once registration is open."""
    with organising(tournament_id, organiser, now) as tournament:
        new = set(invitees) - _invited(tournament) - blocked_with(organiser.pk)
        members = User.objects.members()
        named = members.filter(pk__in=[each for each in new if isinstance(each, int)])
        addressed = members.filter(email__in=[each for each in new if isinstance(each, str)])
        rows = [(pk, "") for pk in named.values_list("pk", flat=True)]
        # The organiser sees the rows' ids, so their order must not follow the members'.
        rows += addressed.order_by("email").values_list("pk", "email")
        Invitation.objects.bulk_create(
            Invitation(tournament=tournament, user_id=pk, address=address) for pk, address in rows
        )
        if tournament.stage != Stage.SCHEDULED:
            send_unsent(tournament, now)
        return len(rows)


def revoke(tournament_id: int, organiser: User, invitation_id: int, now: datetime) -> None:
    """A member who has registered keeps their place."""
    with organising(tournament_id, organiser, now) as tournament:
        tournament.invitations.filter(pk=invitation_id).delete()


def send_unsent(tournament: Tournament, now: datetime) -> None:
    """Once to each member, and not across a block, which may be newer than a series' list of the invited."""
    unsent, told = tournament.invitations.filter(is_sent=False), tournament.invitations.filter(is_sent=True)
    readers = set(unsent.exclude(user__in=told.values("user")).values_list("user_id", flat=True))
    for organiser_id in tournament.organisers.values_list("pk", flat=True):
        readers -= blocked_with(organiser_id)
    letters.send(tournament, readers, letters.INVITED, now)
    unsent.update(is_sent=True)


def _invited(tournament: Tournament) -> set[Invitee]:
    return {address or pk for pk, address in tournament.invitations.values_list("user_id", "address")}
