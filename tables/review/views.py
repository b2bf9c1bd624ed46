"""The replay screen, for a finished match or an uploaded record, and what it fetches."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from accounts.clubs.rights import seen_by
from accounts.plumbing.links import for_others
from accounts.plumbing.rates import Rate, client_address
from rules_engine import PRESETS
from rules_engine.frames import Occupant
from tables.lobby.visitors import signed_in
from tables.models import Seat, Status, Table
from tables.models.review import Review, Share
from tables.refusals import Refused
from tables.review import replays, reviews, uploads
from tables.review.access import may_replay
from tables.store import selectors
from tables.store.history import hands_dealt
from tables.store.records import record_of

HANDS_FETCHED = Rate("replayed-hands", times=120, seconds=60)
# A hand of an uploaded record costs a replay of all the hands before it.
UPLOADED_HANDS_FETCHED = Rate("uploaded-hands", times=30, seconds=60)


@never_cache
@require_GET
def replay(request: HttpRequest, table_id: str, *, starts_review: bool = False) -> HttpResponse:
    table = get_object_or_404(Table, pk=table_id)
    if not may_replay(request, table):
        if not selectors.may_see(table, request.user.pk):
            raise Http404
        messages.info(request, _("A match can be replayed once it has been played to its end."))
        return redirect("table_summary", table_id)
    seats = list(table.seats.all())
    mine = next((seat for seat in seats if seat.user_id and seat.user_id == request.user.pk), None)
    can_share = mine is not None and not table.policy.is_open_to_all
    config = {
        "hands": hands_dealt(table),
        "source": reverse("replay_hand", args=[table.pk]),
        "link": for_others(request, reverse("replay", args=[table.pk])),
        "players": list(map(_player, seats)),
        "seat": mine and mine.number,
        "review": mine and {"url": reverse("review_findings", args=[table.pk]), "start": starts_review},
        "sharing": _sharing(mine) if mine and can_share else None,
    }
    may_see = selectors.may_see(table, request.user.pk)
    return replay_screen(
        request, table.title, config, reverse("table_summary", args=[table.pk]) if may_see else ""
    )


@require_http_methods(["GET", "POST"])
def replay_upload(request: HttpRequest) -> HttpResponse:
    sealed = request.POST.get("record", "")
    record = uploads.unseal(sealed)
    if record is None:
        messages.info(request, _("Upload a record to replay it."))
        return redirect("verify")
    names = [
        name or _("Seat %(number)s") % {"number": number} for number, name in enumerate(record["names"], 1)
    ]
    config = {
        "hands": len(record["hands"]),
        "source": reverse("replay_upload_hand"),
        "record": sealed,
        "players": [_player(Seat(name=name)) | {"face": None} for name in names],
    }
    return replay_screen(request, _(PRESETS[record["rules"]["preset"]].title), config, reverse("verify"))


@never_cache
@gzip_page
@require_GET
def hand(request: HttpRequest, table_id: str) -> HttpResponse:
    table = get_object_or_404(Table, pk=table_id)
    if not may_replay(request, table):
        raise Http404
    return replayed_hand(request, record_of(table), HANDS_FETCHED)


@gzip_page
@require_POST
def upload_hand(request: HttpRequest) -> HttpResponse:
    record = uploads.unseal(request.POST.get("record", ""))
    if record is None:
        return _error(_("Upload a record to replay it."), 400)
    return replayed_hand(request, record, UPLOADED_HANDS_FETCHED)


@never_cache
@require_http_methods(["GET", "POST"])
def findings(request: HttpRequest, table_id: str) -> HttpResponse:
    """The reader's own review as it stands. A POST asks for it first."""
    seat = _own_seat(request, table_id)
    if request.method == "POST":
        review: Review | None = reviews.ask_for(seat, timezone.now())
    else:
        review = Review.objects.filter(seat=seat).first()
    if review is None:
        return JsonResponse({"status": "none", "hands": hands_dealt(seat.table), "done": 0, "findings": []})
    return JsonResponse(
        {"status": review.status, "hands": review.hands, "done": review.done, "findings": review.findings}
    )


@require_POST
def share(request: HttpRequest, table_id: str) -> HttpResponse:
    seat = _own_seat(request, table_id)
    if request.POST.get("shared") == "true":
        Share.objects.get_or_create(seat=seat, defaults={"shared_at": timezone.now()})
    elif request.POST.get("shared") == "false":
        Share.objects.filter(seat=seat).delete()
    else:
        return _error(_('"shared" must be true or false.'), 400)
    return JsonResponse(_sharing(seat))


def _own_seat(request: HttpRequest, table_id: str) -> Seat:
    if (user := signed_in(request)) is None:
        raise Http404
    seats = Seat.objects.filter(seen_by(user, "table__club"))
    return get_object_or_404(seats, table=table_id, table__status=Status.FINISHED, user=user)


def _sharing(seat: Seat) -> dict[str, object]:
    sharers = set(Share.objects.filter(seat__table=seat.table_id).values_list("seat", flat=True))
    return {
        "url": reverse("replay_share", args=[seat.table_id]),
        "by_you": seat.pk in sharers,
        "by_others": bool(sharers - {seat.pk}),
    }


def _player(seat: Seat) -> dict[str, object]:
    return vars(Occupant(seat.name, seat.is_bot, frame=seat.frame or None, face=seat.face, guest=seat.guest))


def replay_screen(request: HttpRequest, title: str, config: dict[str, Any], back: str) -> HttpResponse:
    user = signed_in(request)
    context = {
        "title": title,
        "felt": user.felt if user else "",
        "back": back,
        "config": config | {"csrf": get_token(request)},
    }
    return render(request, "tables/review/replay.html", context)


def replayed_hand(request: HttpRequest, record: Mapping[str, Any], rate: Rate) -> HttpResponse:
    numbers = {str(number): number for number in range(len(record["hands"]))}
    number = numbers.get(request.GET.get("hand", "0"))
    if number is None:
        return _error(_("This match has no such hand."), 404)
    if not rate.allows(client_address(request)):
        return _error(_("Too many requests at once. Wait a moment."), 429)
    try:
        replayed = replays.hand_to_replay(record, number)
    except Refused as refusal:
        return _error(str(refusal), 422)
    return JsonResponse(replayed, json_dumps_params={"separators": (",", ":")})


def _error(message: str, status: int) -> HttpResponse:
    return JsonResponse({"error": message}, status=status)
