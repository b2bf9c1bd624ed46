"""What the views share: finding an event or a club for its reader, and showing a refusal."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from accounts.clubs import rights as clubs
from accounts.gate import MemberRequest
from accounts.models import Club
from tables.refusals import Refused
from tournaments.event import rights
from tournaments.models import Season, Tournament


@contextmanager
def showing_refusals(request: MemberRequest) -> Iterator[None]:
    try:
        yield
    except (Tournament.DoesNotExist, Season.DoesNotExist):
        raise Http404 from None
    except Refused as refusal:
        messages.error(request, str(refusal))


def checked(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise Refused(" ".join(str(error) for errors in form.errors.values() for error in errors))
    return form.cleaned_data


def seen_event(request: HttpRequest, pk: int) -> Tournament:
    """To an outsider, a closed club's event is one that does not exist."""
    tournament = get_object_or_404(Tournament.objects.select_related("club", "season"), pk=pk)
    if not rights.may_see(tournament, request.user):
        raise Http404
    return tournament


def seen_club(request: HttpRequest, club_id: int) -> Club:
    club = get_object_or_404(Club, pk=club_id)
    if not clubs.sees(club, request.user):
        raise Http404
    return club


def own_event(request: MemberRequest, pk: int) -> Tournament:
    tournament = seen_event(request, pk)
    if not rights.runs(tournament, request.user):
        raise PermissionDenied
    return tournament
