"""Inviting members to an event."""

from collections.abc import Collection
from datetime import datetime

from accounts.friends import blocked_with
from accounts.models import User
from tournaments import letters, roster
from tournaments.models import Invitation, Stage, Tournament
from tournaments.rights import organising


def preview(tournament: Tournament, organiser: User, content: bytes) -> list[roster.Line]:
    """What a file would do. Nothing is saved."""
    return roster.read(content, invited=_invited(tournament), blocked=blocked_with(organiser.pk))


def invite(tournament_id: int, organiser: User, user_ids: Collection[int], now: datetime) -> int:
    """Return how many are newly invited. They are told once registration is open."""
    with organising(tournament_id, organiser, now) as tournament:
        new = set(user_ids) - _invited(tournament) - blocked_with(organiser.pk)
        members = User.objects.members().filter(pk__in=new).values_list("pk", flat=True)
        made = Invitation.objects.bulk_create(
            Invitation(tournament=tournament, user_id=each) for each in members
        )
        if tournament.stage != Stage.SCHEDULED:
            send_unsent(tournament, now)
        return len(made)


def revoke(tournament_id: int, organiser: User, user_id: int, now: datetime) -> None:
    """A member who has registered keeps their place."""
    with organising(tournament_id, organiser, now) as tournament:
        tournament.invitations.filter(user_id=user_id).delete()


def send_unsent(tournament: Tournament, now: datetime) -> None:
    unsent = tournament.invitations.filter(is_sent=False)
    letters.send(tournament, unsent.values_list("user_id", flat=True), letters.INVITED, now)
    unsent.update(is_sent=True)


def _invited(tournament: Tournament) -> set[int]:
    return set(tournament.invitations.values_list("user_id", flat=True))
