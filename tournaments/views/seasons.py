"""A club's seasons: the list, a season's table and its download, and the organiser's form."""

from collections.abc import Sequence

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from accounts.clubs import rights as clubs
from accounts.gate import MemberRequest, member_required
from accounts.models import Club
from accounts.views.clubs.finding import own_club
from tournaments.models import Season, Stage
from tournaments.rules.season import Tally
from tournaments.seasons import keeping
from tournaments.seasons.table import SeasonTable, lines_of, table_of, tables_of
from tournaments.views import downloads
from tournaments.views.acting import seen_club, showing_refusals
from tournaments.views.events import XLSX, attachment
from tournaments.views.season_form import SeasonForm

SEASONS_A_PAGE = 10
ROWS_A_PAGE = 50
LATEST_RESULTS = 8
MOST_LEADERS = 4
# Those that run come first.
IN_ORDER = (F("ended_at").desc(nulls_first=True), "-pk")


@never_cache
@require_GET
def seasons(request: HttpRequest, club_id: int) -> HttpResponse:
    club = seen_club(request, club_id)
    role = clubs.role_of(club, request.user)
    page = Paginator(club.seasons.order_by(*IN_ORDER), SEASONS_A_PAGE).get_page(request.GET.get("page"))
    tables = tables_of(list(page))
    leaders = [table.leaders[:MOST_LEADERS] for table in tables]
    rows = [(table, tally) for table, own in zip(tables, leaders, strict=True) for tally in own]
    lines = iter(lines_of(rows, named=bool(role)))
    context = {
        "club": club,
        "page": page,
        "seasons": [
            (season, table, [next(lines) for _tally in own])
            for season, table, own in zip(page, tables, leaders, strict=True)
        ],
        "organises": organises(club, role),
    }
    return render(request, "tournaments/seasons/list.html", context)


@never_cache
@require_GET
def season(request: HttpRequest, season_id: int) -> HttpResponse:
    found = _seen(request, season_id)
    role, table = clubs.role_of(found.club, request.user), table_of(found)
    page = Paginator(table.tallies, ROWS_A_PAGE).get_page(request.GET.get("page"))
    champions, shown = table.leaders if found.ended_at else [], with_own(request, table, list(page))
    lines = lines_of([(table, tally) for tally in (*champions, *shown)], named=bool(role))
    events = found.events.exclude(stage=Stage.CANCELLED).order_by("-starts_at", "-pk")
    context = {
        "season": found,
        "club": found.club,
        "table": table,
        "page": page,
        "champions": lines[: len(champions)],
        "lines": lines[len(champions) :],
        "latest": table.events[-LATEST_RESULTS:],
        "events": events[:LATEST_RESULTS],
        "organises": organises(found.club, role),
    }
    return render(request, "tournaments/seasons/season.html", context)


@never_cache
@require_GET
def download(request: HttpRequest, season_id: int) -> HttpResponse:
    found = _seen(request, season_id)
    table, named = table_of(found), bool(clubs.role_of(found.club, request.user))
    lines = lines_of([(table, tally) for tally in table.tallies], named=named)
    events = found.events.filter(pk__in=table.events).order_by("starts_at", "pk")
    return attachment(downloads.season_workbook(lines, list(events)), XLSX, f"season-{season_id}.xlsx")


@require_http_methods(["GET", "POST"])
@member_required
def edit(request: MemberRequest, club_id: int | None = None, season_id: int | None = None) -> HttpResponse:
    found, now = None if season_id is None else _seen(request, season_id), timezone.now()
    club = own_club(request, found.club_id if found else club_id or 0)
    if found and found.ended_at:
        messages.error(request, _("That season has ended."))
        return redirect(found)
    form = SeasonForm(request.POST if request.method == "POST" else None, club, found, now)
    if form.is_valid():
        ticked, held = form.ticked, set(form.cleaned_data["held"])
        with showing_refusals(request):
            if found is None:
                return redirect(keeping.begin(club, request.user, form.terms, now, ticked))
            keeping.revise(found.pk, request.user, form.terms, added=ticked - held, removed=held - ticked)
            return redirect(found)
    return render(request, "tournaments/seasons/form.html", {"club": club, "season": found, "form": form})


@require_POST
@member_required
def end(request: MemberRequest, season_id: int) -> HttpResponse:
    found = _seen(request, season_id)
    with showing_refusals(request):
        if keeping.end(season_id, request.user, timezone.now()) is None:
            messages.success(request, _("The season had no results, so it was deleted."))
            return redirect("club_seasons", found.club_id)
    return redirect(found)


@require_POST
@member_required
def reopen(request: MemberRequest, season_id: int) -> HttpResponse:
    found = _seen(request, season_id)
    with showing_refusals(request):
        keeping.reopen(season_id, request.user)
    return redirect(found)


def with_own(request: HttpRequest, table: SeasonTable, tallies: Sequence[Tally]) -> list[Tally]:
    """These rows and, if it is not among them, the reader's."""
    own = table.tally_of(request.user.pk or 0)
    return [*tallies, own] if own and all(each is not own for each in tallies) else list(tallies)


def organises(club: Club, role: str) -> bool:
    return club.shut_at is None and role in clubs.RUNNERS


def _seen(request: HttpRequest, season_id: int) -> Season:
    seen = Season.objects.select_related("club").filter(clubs.seen_by(request.user))
    return get_object_or_404(seen, pk=season_id)
