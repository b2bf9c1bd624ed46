"""The link that opens an event's TV view with no account. It passes down a series, so a TV is set up once."""

from datetime import datetime, timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q

from accounts.models import User
from accounts.models.clubs import new_token
from tournaments.event.rights import runs
from tournaments.models import Stage, Tournament

# A result stays on the screen for the rest of its evening, before the series' next event takes its place.
LINGER = timedelta(hours=6)


def make(tournament: Tournament, organiser: User) -> None:
    if not runs(tournament, organiser):
        raise PermissionDenied
    Tournament.objects.filter(pk=tournament.pk, tv_key=None).update(tv_key=new_token())


@transaction.atomic
def revoke(tournament: Tournament, organiser: User) -> None:
    if not runs(tournament, organiser):
        raise PermissionDenied
    if tournament.tv_key:
        sharing = Tournament.objects.filter(tv_key=tournament.tv_key)
        # One that is starting hands the key to its successor, which the update must find too.
        list(sharing.select_for_update(no_key=True).order_by("pk"))
        sharing.update(tv_key=None)


def shown_by(key: str, now: datetime) -> Tournament | None:
    sharing = Tournament.objects.select_related("club").filter(tv_key=key)
    match list(sharing.alias(is_off=Q(stage=Stage.CANCELLED)).order_by("is_off", "-pk")[:2]):
        case [following, before] if not following.is_under_way and before.stage != Stage.CANCELLED:
            return before if before.ended_at is None or now < before.ended_at + LINGER else following
        case [newest, *_earlier]:
            return newest
    return None
