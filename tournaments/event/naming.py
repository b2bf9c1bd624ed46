"""Who reads walk-ins' names in full: the organisers, and the club. Everybody else gets initials."""

from collections.abc import Collection

from accounts.clubs.rights import roles_among
from accounts.models import User
from tournaments.models import Tournament


def insiders(tournament: Tournament, among: Collection[User]) -> set[int]:
    """An online event has no such names, so it has no insiders."""
    if not (tournament.has_real_tiles and among):
        return set()
    ids = [user.pk for user in among if not user.is_banned]
    if tournament.club_id:
        return set(roles_among(tournament.club_id, ids))
    return set(tournament.organisers.filter(pk__in=ids).values_list("pk", flat=True))


def sees_names(tournament: Tournament, user: User | None) -> bool:
    return user is not None and user.pk in insiders(tournament, [user])
