"""Where totals are typed: at the desk, and on the page to which a table's card leads.

Their script sends with `X-Totals`, and forgets its copy of the figures only when it is answered with `next`.
"""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache, partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from accounts.gate import MemberRequest, member_required
from accounts.parts import NOTHING, Part, Reader, Sight
from accounts.plumbing.rates import Rate
from tables.learn.tools.scorekeeping import Desk
from tables.refusals import Refused
from tournaments.models import Match, Stage
from tournaments.tiles import results
from tournaments.tiles.forms import TotalsForm
from tournaments.tiles.seated import RealTable, real_tables
from tournaments.tiles.views.desk import desk_url, real_event

SENDS = Rate("slips", 20, 60)


@never_cache
@require_http_methods(["GET", "POST"])
@member_required
def result(request: MemberRequest, pk: int, match_id: int) -> HttpResponse:
    tournament = real_event(request, pk)
    if not (tables := real_tables(tournament.matches.filter(pk=match_id))):
        raise Http404
    match = tables[0].match

    def save(form: TotalsForm) -> str:
        facts = {"number": match.number, "totals": results.spelled(form.totals)}
        seen = form.cleaned_data["seen"]
        if results.record(pk, request.user, match.pk, form.totals, timezone.now(), seen=seen):
            messages.success(request, _("Table %(number)d is saved: %(totals)s") % facts)
        else:
            text = _("Somebody else entered table %(number)d meanwhile. Choose between the two results.")
            messages.warning(request, text % facts)
        return desk_url(tournament, match.round)

    return _page(request, "result", tables[0], save, back=desk_url(tournament, match.round))


# The card is the only credential, and a page left open all evening must outlive its cookie.
@csrf_exempt
@never_cache
@require_http_methods(["GET", "POST"])
def card(request: HttpRequest, card: UUID) -> HttpResponse:
    if (table := _table_of(str(card))) is None:
        return render(request, "tournaments/tiles/card_gone.html", status=404)
    match = table.match

    def send(form: TotalsForm) -> str:
        if not SENDS.allows(match.pk):
            raise Refused(_("That is too often. Wait a minute."))
        results.send(match.tournament_id, match.pk, form.totals, timezone.now())
        messages.success(
            request, _("Sent to the organiser: %(totals)s") % {"totals": results.spelled(form.totals)}
        )
        return request.path

    desk = Desk({"sheet": table.score_sheet().to_text(), "fixed": "on"})
    return _page(request, "card", table, send, desk=desk, sight=_sight(table), part=f"card/{card}")


def _page(
    request: HttpRequest, template: str, table: RealTable, act: Callable[[TotalsForm], str], **context: Any
) -> HttpResponse:
    """`act` gives the address to go on to."""
    tournament, is_scripted = table.match.tournament, "X-Totals" in request.headers
    form = TotalsForm(table, tournament.game, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            address = act(form)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return JsonResponse({"next": address}) if is_scripted else redirect(address)
    if is_scripted:
        return JsonResponse(
            {"faults": {name: " ".join(map(str, each)) for name, each in form.errors.items()}}
        )
    context |= {"tournament": tournament, "table": table, "form": form}
    return render(request, f"tournaments/tiles/{template}.html", context)


def _table_of(code: str) -> RealTable | None:
    """A card gives names in full, so it is good only while its event is in play."""
    playing = Match.objects.filter(code=code, tournament__stage=Stage.PLAYING)
    return next(iter(real_tables(playing.select_related("tournament"))), None)


def _sight(table: RealTable) -> Sight:
    facts = table.seen, *(slip.pk for slip in table.match.slips.all()), *table.names
    return Sight(facts, cache(partial(render_to_string, "tournaments/tiles/sent.html", {"table": table})))


def _look(readers: Sequence[Reader], now: datetime, code: str) -> list[Sight]:
    table = _table_of(code)
    return [_sight(table) if table else NOTHING] * len(readers)


PART = Part(_look, every_seconds=2, pattern=r"([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})")
