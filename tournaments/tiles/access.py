"""The lock and the right that every act of this desk needs."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from tables.refusals import Refused
from tournaments.event import rights
from tournaments.event.changes import changing
from tournaments.models import Tournament, WalkIn


@contextmanager
def at_the_desk(tournament_id: int, organiser: User, now: datetime) -> Iterator[Tournament]:
    """Also after the end, when results are still corrected and names erased."""
    with changing(tournament_id, now) as tournament:
        if not (tournament.has_real_tiles and rights.runs(tournament, organiser)):
            raise PermissionDenied
        yield tournament


def check_is_on(tournament: Tournament) -> None:
    if tournament.is_over:
        raise Refused(_("This event is over."))


def circle_of(tournament: Tournament) -> QuerySet[Tournament]:
    """The events at which a name means the same person: its club's, or with no club this one alone."""
    events = Tournament.objects.filter(has_real_tiles=True)
    return events.filter(club=tournament.club_id) if tournament.club_id else events.filter(pk=tournament.pk)


@contextmanager
def among_names(tournament_id: int) -> Iterator[QuerySet[WalkIn]]:
    """Every name of the event's circle. Enter it first, as it locks those events, all in one order."""
    with transaction.atomic():
        circle = circle_of(Tournament.objects.get(pk=tournament_id))
        locked = list(circle.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))
        yield WalkIn.objects.filter(tournament__in=locked)


def change_names(rows: QuerySet[WalkIn], **values: object) -> None:
    """Open pages of their events are drawn again."""
    Tournament.objects.filter(pk__in=rows.values("tournament")).update(version=F("version") + 1)
    rows.update(**values)


def walk_in_of(tournament: Tournament, walk_in_id: int) -> WalkIn:
    if (found := tournament.walk_ins.select_related("entry").filter(pk=walk_in_id).first()) is None:
        raise Refused(_("That name is no longer on the list."))
    return found
