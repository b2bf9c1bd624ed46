"""Beginning a season, changing it and ending it. Each takes the club's lock."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import notices
from accounts.clubs.rights import roles_among
from accounts.models import Club, User
from tables.refusals import Refused
from tournaments.models import Season, Stage, Tournament
from tournaments.models.tournament import COMING
from tournaments.running.scheduling import locked_club
from tournaments.seasons.table import gone_from, table_of

MOST_RUNNING = 10
TERMS = ("name", "points", "later_points", "best")
CHAMPION = gettext_noop("%(season)s is over, and you are its champion.")
PLACED = gettext_noop("%(season)s is over. You finished in place %(rank)s.")


@transaction.atomic
def begin(
    club: Club, organiser: User, terms: Mapping[str, object], now: datetime, events: Collection[int] = ()
) -> Season:
    """`terms` are checked values for `TERMS`. An event that counts for another season stays there."""
    season = Season(club=locked_club(club.pk, organiser), begun_at=now, **terms)
    _store_running(season)
    _add(season, events)
    return season


def revise(
    season_id: int,
    organiser: User,
    terms: Mapping[str, object],
    *,
    added: Collection[int] = (),
    removed: Collection[int] = (),
) -> None:
    with _keeping(season_id, organiser) as season:
        if season.ended_at:
            raise Refused(_("That season has ended."))
        for name, value in terms.items():
            setattr(season, name, value)
        _store_running(season)
        _move(season.events.filter(pk__in=removed), None)
        _add(season, added)


def end(season_id: int, organiser: User, now: datetime) -> Season | None:
    """Name the champion, and set its coming events free. A season that has no result is deleted instead."""
    with _keeping(season_id, organiser) as season:
        if season.ended_at:
            return season
        unfinished = season.events.exclude(stage__in=(Stage.FINISHED, Stage.CANCELLED))
        for event in unfinished.select_for_update(no_key=True).order_by("pk"):
            if not event.is_coming:
                raise Refused(_("%(event)s has not finished yet.") % {"event": event.name})
        _move(season.events.filter(stage__in=COMING), None)
        if not (played := table_of(season).events):
            season.delete()
            return None
        season.ended_at, season.gone = now, sorted(gone_from(played))
        season.save()
        _tell_places(season, now)
        return season


def reopen(season_id: int, organiser: User) -> None:
    with _keeping(season_id, organiser) as season:
        season.ended_at, season.gone = None, []
        _store_running(season)


@contextmanager
def _keeping(season_id: int, organiser: User) -> Iterator[Season]:
    with transaction.atomic():
        locked_club(Season.objects.get(pk=season_id).club_id, organiser)
        yield Season.objects.get(pk=season_id)


def _store_running(season: Season) -> None:
    others = Season.objects.filter(club=season.club_id, ended_at=None).exclude(pk=season.pk)
    if others.filter(name=season.name).exists():
        raise Refused(_("A season of that name is running already."))
    if others.count() >= MOST_RUNNING:
        raise Refused(_("A club runs %(most)d seasons at once at most.") % {"most": MOST_RUNNING})
    season.save()


def _add(season: Season, events: Collection[int]) -> None:
    _move(Tournament.objects.filter(club=season.club_id, season=None, pk__in=events), season)


def _move(events: QuerySet[Tournament], season: Season | None) -> None:
    events.update(season=season, version=F("version") + 1)


def _tell_places(season: Season, now: datetime) -> None:
    ranks = {each.player: each.rank for each in table_of(season).tallies if isinstance(each.player, int)}
    drafts = [
        notices.Draft(
            member,
            CHAMPION if ranks[member] == 1 else PLACED,
            {"season": season.name, "rank": ranks[member]},
            season.get_absolute_url(),
            key=f"season:{season.pk}:{ranks[member]}",
        )
        for member in roles_among(season.club_id, ranks)
    ]
    notices.send_many(drafts, now)
