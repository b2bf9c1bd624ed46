"""The pages that anybody may read: the list of events, an event, and its files."""

import re
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Count, Exists, Func, OuterRef, Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from accounts.clubs.rights import RUNNERS, memberships, organises
from accounts.parts import Reader
from accounts.plumbing.compiled import compiled
from tables.lobby.visitors import signed_in
from tournaments.event import naming, rights
from tournaments.event.invitees import invitations_to
from tournaments.models import Entry, Format, Participant, Stage, Status, Tournament
from tournaments.models.tournament import COMING
from tournaments.views import downloads
from tournaments.views.acting import seen_club, seen_event
from tournaments.views.live import Paging, Scene, news_of

MOST_LISTED = 60
PAST_A_PAGE = 12
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@require_GET
def events(request: HttpRequest, club_id: int | None = None) -> HttpResponse:
    """One club's events, or else the site's own with those of the reader's clubs."""
    user, club = signed_in(request), None if club_id is None else seen_club(request, club_id)
    reader = user.pk if user else 0, club_id
    past: Page[Any] = Paginator(range(sum(_number_past(*reader))), PAST_A_PAGE).get_page(
        request.GET.get("page")
    )
    if past:
        past.object_list = _past(*reader, (past.start_index() - 1, past.number * PAST_A_PAGE))
    context = {
        "playing": _at_stage(*reader, (Stage.PLAYING,)),
        "coming": _at_stage(*reader, tuple(COMING)),
        "past": past,
        "club": club,
        "is_organiser": user is not None and (organises(club, user) if club else rights.is_organiser(user)),
    }
    return render(request, "tournaments/list.html", context)


@never_cache
@require_GET
def event(request: HttpRequest, pk: int) -> HttpResponse:
    tournament, member = seen_event(request, pk), Reader.of(request).member
    asked = {name: request.GET.get(name, "") for name in Paging._fields}
    paging = Paging(**{name: int(text) for name, text in asked.items() if re.fullmatch("[0-9]{1,4}", text)})
    scene = Scene(tournament, paging, [member] if member else [], timezone.now(), may_lag=True)
    context = {
        "tournament": tournament,
        "is_knockout": tournament.format == Format.KNOCKOUT,
        "awaits_start": member
        and tournament.is_coming
        and tournament.participants.filter(user=member).exists(),
        "sight": scene.sight(member),
        "part": "/".join(map(str, ("event", pk, *paging))),
    }
    return render(request, "tournaments/event.html", context)


@never_cache
@require_GET
def news(request: HttpRequest, pk: int) -> HttpResponse:
    """What a paused table shows, for programs."""
    tournament = seen_event(request, pk)
    return JsonResponse({"text": news_of(tournament) if tournament.paused_at else ""})


@require_GET
def calendar(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = seen_event(request, pk)
    url = request.build_absolute_uri(tournament.get_absolute_url())
    content = downloads.calendar(tournament, url, timezone.now())
    return attachment(content, "text/calendar; charset=utf-8", f"tournament-{pk}.ics")


@never_cache
@require_GET
def standings(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = seen_event(request, pk)
    content = downloads.workbook(tournament, named=naming.sees_names(tournament, signed_in(request)))
    return attachment(content, XLSX, f"tournament-{pk}.xlsx")


def listed_for(user_id: int) -> QuerySet[Tournament]:
    """An event by invitation is listed only for those whom it concerns."""
    own = {"tournament": OuterRef("pk"), "user": user_id}
    named = Tournament.organisers.through.objects.filter(**own, tournament__club=None)
    marked = Tournament.objects.select_related("club").annotate(
        entrants=Count("entries", filter=~Q(entries__status=Status.WAITING)),
        is_entered=Exists(Participant.objects.filter(**own)),
        is_invited=Exists(invitations_to(user_id).filter(tournament=OuterRef("pk"))),
        is_own=Exists(named)
        | Exists(memberships().filter(club=OuterRef("club"), user=user_id, role__in=RUNNERS)),
    )
    return marked.filter(Q(by_invitation=False) | Q(is_entered=True) | Q(is_invited=True) | Q(is_own=True))


def _visible(user_id: int, club_id: int | None) -> QuerySet[Tournament]:
    own_clubs = memberships().filter(user=user_id).values("club")
    return listed_for(user_id).filter(Q(club=club_id) if club_id else Q(club=None) | Q(club__in=own_clubs))


@compiled
def _at_stage(user_id: int, club_id: int | None, stages: tuple[str, ...]) -> QuerySet[Tournament]:
    return _visible(user_id, club_id).filter(stage__in=stages).order_by("starts_at")[:MOST_LISTED]


@compiled
def _number_past(user_id: int, club_id: int | None) -> QuerySet[Tournament, int]:
    ended = Tournament.objects.filter(pk__in=_visible(user_id, club_id).exclude(ended_at=None).values("pk"))
    return ended.order_by().values_list(Func("pk", function="COUNT"), flat=True)


@compiled
def _past(user_id: int, club_id: int | None, span: tuple[int, int]) -> QuerySet[Tournament]:
    winners = Entry.objects.filter(rank=1).prefetch_related("participants__user", "walk_ins")
    ended = _visible(user_id, club_id).exclude(ended_at=None).order_by("-ended_at", "-pk")
    return ended.prefetch_related(Prefetch("entries", winners, "winners"))[slice(*span)]


def attachment(content: bytes, content_type: str, name: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"istaka-{name}")
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
