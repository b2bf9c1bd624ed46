"""When an event has a reason to reach an entrant who has no tab open."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext_noop

from accounts.clubs.rights import memberships, seen_by
from accounts.reach.occasions import Occasion, Readers
from tables import kinds
from tables.models import Control, Seat
from tables.models.table import LIVE
from tournaments.models import Participant, Stage
from tournaments.models.entries import UNPLAYED

# Whoever has a tab open has been taken to their table by then.
SUMMONS_TAKES = timedelta(seconds=5)
# A latecomer can take their seat back from the bot, so the call outlasts the deal.
STARTING_FOR = timedelta(minutes=3)


def check_in(readers: Readers, now: datetime) -> Iterator[Occasion]:
    missing = Participant.objects.filter(
        _seen("tournament__club"),
        user__in=readers,
        is_checked_in=False,
        entry__status__in=UNPLAYED,
        tournament__stage=Stage.CHECK_IN,
        tournament__starts_at__gt=now,
        tournament__paused_at=None,
    )
    for each in missing.select_related("tournament"):
        event = each.tournament
        yield Occasion(
            each.user_id,
            topic=str(event.pk),
            title=gettext_noop("Check-in is open: %(event)s"),
            text=gettext_noop("Check in before it starts, on %(start)s."),
            params={"event": event.name, "start": event.starts_at},
            path=event.get_absolute_url(),
            until=event.starts_at,
        )


def round_starting(readers: Readers, now: datetime) -> Iterator[Occasion]:
    empty = Seat.objects.filter(
        _seen("table__club"),
        user__in=readers,
        connected=False,
        own_turns=0,
        table__status__in=LIVE,
        table__kind__in=kinds.where(lambda kind: kind.is_arranged),
        table__created_at__range=(now - STARTING_FOR, now - SUMMONS_TAKES),
        table__paused_at=None,
    )
    for seat in empty.exclude(control=Control.LEFT).select_related("table"):
        assert seat.user_id is not None
        table = seat.table
        yield Occasion(
            seat.user_id,
            topic=table.pk,
            title=gettext_noop("Your round is starting: %(event)s"),
            text=gettext_noop("Go to your table now."),
            params={"event": table.event_name},
            path=table.get_absolute_url(),
            until=table.created_at + STARTING_FOR,
        )


def _seen(club: str) -> Q:
    return seen_by(None, club) | Q(Exists(memberships().filter(club=OuterRef(club), user=OuterRef("user"))))
