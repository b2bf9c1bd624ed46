"""The table's screen, and what a match leaves behind: its record and the proof of its deal."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from accounts.gate import Barred, check_may_play
from accounts.models import User
from accounts.plumbing.links import for_others
from tables import kinds
from tables.careers.awards import nobody_won, walked_out
from tables.lobby import rooms
from tables.lobby.visitors import signed_in
from tables.models import Control, Status, Table
from tables.running import onward
from tables.store import selectors
from tables.store.records import record_of


@never_cache
@require_GET
def table(request: HttpRequest, table_id: str) -> HttpResponse:
    """A seated player's screen. Anybody else who may see the table gets its summary."""
    found = Table.objects.filter(pk=table_id).first()
    if found is None or not selectors.may_see(found, request.user.pk):
        # People share the address in their browser's bar, which is not the room's link.
        error = _("There is no table here that you can see. To join a private room, ask for its code.")
        return render(request, "tables/rooms/not_found.html", {"error": error}, status=404)
    user = signed_in(request)
    if user is None or not found.seats.filter(user=user).exclude(control=Control.LEFT).exists():
        moved = user and found.policy.is_running and onward.moved_to(found.pk, user.pk)
        return redirect(moved) if moved else summary(request, table_id)
    try:
        check_may_play(user, timezone.now())
    except Barred as refusal:
        messages.error(request, str(refusal))
        return redirect("table_summary", table_id)
    config = _config(found) | _ways_to_invite(request, user, found)
    context = {"table": found, "title": found.title, "felt": user.felt, "config": config}
    return render(request, "tables/table.html", context)


@never_cache
@require_GET
def watch(request: HttpRequest, table_id: str) -> HttpResponse:
    found = get_object_or_404(Table, pk=table_id, kind__in=kinds.where(lambda kind: kind.has_spectators))
    if rooms.keeps_out(found, request.user.pk):
        raise Http404
    way = reverse("club", args=[found.club_id]) if found.club_id else reverse("sit", args=[found.pk])
    sit = None if found.policy.is_arranged else way
    config = _config(found) | {"socket": f"/ws/tables/{found.pk}/watch/", "sit": sit, "is_watching": True}
    return render(request, "tables/table.html", {"table": found, "title": found.title, "config": config})


@never_cache
@require_GET
def watch_company(request: HttpRequest, company: str) -> HttpResponse:
    """A running table's lasting address, which leads to its latest hand."""
    latest = onward.latest_of(company)
    if latest is None:
        messages.error(request, _("That table has closed."))
        return redirect("lobby")
    return redirect("watch", latest.pk)


@require_GET
def summary(request: HttpRequest, table_id: str) -> HttpResponse:
    found = _visible(request, table_id)
    seats = found.seats.order_by("place", "number")
    context = {"table": found, "seats": seats, "walkouts": list(filter(walked_out, seats))}
    return render(request, "tables/summary.html", context | {"is_tied": nobody_won(seats)})


@require_GET
def record(request: HttpRequest, table_id: str) -> HttpResponse:
    found = _visible(request, table_id)
    if found.status != Status.FINISHED:
        return JsonResponse(
            {"error": _("A match has a record once it has been played to its end.")}, status=409
        )
    headers = {"Content-Disposition": f'attachment; filename="istaka-{found.pk}.json"'}
    return JsonResponse(record_of(found), headers=headers, json_dumps_params={"separators": (",", ":")})


@never_cache
@require_GET
def fair(request: HttpRequest, table_id: str) -> HttpResponse:
    found = _visible(request, table_id)
    context = {"table": found, "over": found.status == Status.FINISHED, "config": _config(found)}
    return render(request, "tables/fair.html", context)


def _visible(request: HttpRequest, table_id: str) -> Table:
    found = get_object_or_404(Table, pk=table_id)
    if not selectors.may_see(found, request.user.pk):
        raise Http404
    return found


def _config(table: Table) -> dict[str, Any]:
    """What anybody who sees the table may know. A room's code is for those seated."""
    return {
        "id": table.pk,
        "policy": table.policy.for_browser(),
        "socket": f"/ws/tables/{table.pk}/",
        "lobby": reverse("lobby"),
        "record": reverse("record", args=[table.pk]),
        "fair": reverse("fair", args=[table.pk]),
        "rules": reverse("guide", args=[table.preset]),
        "club": table.club and table.club.name,
        "invite": None,
        "friends": None,
    }


def _ways_to_invite(request: HttpRequest, user: User, table: Table) -> dict[str, str | None]:
    if not table.policy.has_host:
        return {}
    return {
        "invite": for_others(request, reverse("room", args=[table.code])),
        "friends": None if user.is_guest else reverse("room_invite", args=[table.pk]),
    }
