"""Finding the club that an address names, and doing something to it."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.clubs import entry, rights
from accounts.models import Club
from accounts.plumbing.refusals import Refused


def known_club(request: HttpRequest, club_id: int) -> tuple[Club, str]:
    """The club and the user's role in it. One by invitation does not exist for the uninvited."""
    club = get_object_or_404(Club, pk=club_id)
    role = rights.role_of(club, request.user)
    is_listed = club.access != Club.Access.INVITATION and club.shut_at is None
    if not (role or is_listed or entry.state_of(club, request.user, timezone.now()) == entry.State.INVITED):
        raise Http404
    return club, role


def own_club(request: HttpRequest, club_id: int, roles: Collection[str] = rights.RUNNERS) -> Club:
    club, role = known_club(request, club_id)
    if role not in roles or club.shut_at is not None:
        raise PermissionDenied
    return club


@contextmanager
def saying_why_not(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))
