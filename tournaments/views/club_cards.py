"""A club's events and season, as cards on its page and in the lobby."""

from datetime import datetime

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string

from accounts.clubs import rights as clubs
from accounts.models import Club
from accounts.parts import Reader
from accounts.plumbing.compiled import compiled
from tables.clubs.listing import clubs_of_one
from tournaments.models import Invitation, Participant, Tournament
from tournaments.models.tournament import COMING, UNDER_WAY
from tournaments.seasons.table import lines_of, table_of
from tournaments.views.events import listed_for
from tournaments.views.seasons import IN_ORDER, organises, with_own

MOST_EVENTS = 4
MOST_ROWS = 5
_TO_COME = tuple(dict.fromkeys((*COMING, *UNDER_WAY)))


def on_its_page(request: HttpRequest, club: Club, now: datetime) -> str:
    role = clubs.role_of(club, request.user)
    events = (
        listed_for(request.user.pk or 0).filter(club=club, stage__in=_TO_COME).order_by("starts_at", "pk")
    )
    context: dict[str, object] = {
        "club": club,
        "events": events[:MOST_EVENTS],
        "organises": organises(club, role),
        "user": request.user,
    }
    if season := club.seasons.order_by(*IN_ORDER).first():
        table = table_of(season)
        shown = with_own(request, table, table.tallies[:MOST_ROWS])
        lines = lines_of([(table, tally) for tally in shown], named=bool(role))
        champions = [line for line in lines if season.ended_at and line.tally.rank == 1]
        context |= {"season": season, "table": table, "lines": lines, "champions": champions}
    return render_to_string("tournaments/clubs/cards.html", context)


def in_the_lobby(request: HttpRequest, now: datetime) -> str:
    member = Reader.of(request).member
    events = _of_own_clubs(member.pk) if member and clubs_of_one(member.pk) else []
    return render_to_string("tournaments/clubs/lobby.html", {"events": events}) if events else ""


@compiled
def _of_own_clubs(user_id: int) -> QuerySet[Tournament]:
    own = Tournament.objects.filter(club__memberships__user=user_id, stage__in=_TO_COME).select_related(
        "club"
    )
    concerned = (
        Q(by_invitation=False)
        | Q(pk__in=Invitation.objects.filter(user=user_id).values("tournament"))
        | Q(pk__in=Participant.objects.filter(user=user_id).values("tournament"))
    )
    shown = "name", "starts_at", "stage", "paused_at", "has_real_tiles", "club__name"
    return own.filter(concerned).only(*shown).order_by("starts_at", "pk")[:MOST_EVENTS]
