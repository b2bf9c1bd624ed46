"""Letting a visitor in as a guest."""

import secrets

from django.contrib.auth import login
from django.contrib.auth.models import AnonymousUser
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import faces
from accounts.gate import Barred
from accounts.membership import nicknames
from accounts.membership.marks import check_unmarked
from accounts.models import User
from accounts.plumbing.rates import Rate, client_address

# Generous, because a mobile network puts thousands of phones behind one address.
NEW_GUESTS = Rate("new-guests", times=600, seconds=600)


def create_guest(**looks: str) -> User:
    """Make a guest with a free name for staff to know them by. Its number grows whenever it collides."""
    digits = 4
    while True:
        number = 10 ** (digits - 1) + secrets.randbelow(9 * 10 ** (digits - 1))
        guest = User(username=_("Guest %(number)d") % {"number": number}, is_guest=True, **looks)
        guest.set_unusable_password()
        try:
            with transaction.atomic():
                guest.save()
        except IntegrityError:
            digits += 1
        else:
            return guest


def admit(request: HttpRequest) -> User:
    """Return whoever is signed in, or sign in a new guest if the posted form confirms an adult."""
    if isinstance(request.user, User):
        return request.user
    check_unmarked(request)
    if request.POST.get("adult") != "on":
        raise Barred(_("Istaka is for adults. Confirm that you are 18 or older to play."))
    if not NEW_GUESTS.allows(client_address(request)):
        raise Barred(_("Too many guests have come from your network. Sign in, or try again in ten minutes."))
    [nickname] = nicknames.some(1)
    face = faces.face_of(nicknames.PICTURE_OF[nickname], secrets.choice(list(faces.COLOURS)))
    guest = create_guest(nickname=nickname, face=face)
    login(request, guest, backend="django.contrib.auth.backends.ModelBackend")
    return guest


def hide_guest(request: HttpRequest) -> None:
    """Make a guest look like a visitor for the rest of this request. Their session is left as it is."""
    if isinstance(request.user, User) and request.user.is_guest:
        request.hidden_guest = request.user  # type: ignore[attr-defined]
        request.user = AnonymousUser()


def hidden_guest(request: HttpRequest) -> User | None:
    return getattr(request, "hidden_guest", None)
