"""Coming by a club's link, as a member or as somebody who has just become one."""

from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.clubs import links, rights
from accounts.models import ClubLink, User
from accounts.views.clubs.finding import saying_why_not


def follow(request: HttpRequest, link: ClubLink, user: User) -> str:
    """Follow the link, say what came of it, and return where to go."""
    club = link.club
    is_new = not rights.role_of(club, user)
    with saying_why_not(request):
        outcomes = links.follow(link, user, timezone.now())
        welcome = [_("Welcome to %(club)s!") % {"club": club.name}] if is_new else []
        if words := " ".join([*welcome, *outcomes]):
            messages.success(request, words)
        return link.path or club.get_absolute_url()
    return reverse("clubs")


def resume(request: HttpRequest, user: User) -> str | None:
    """At a sign-in, in any browser: follow the link by which the account was made, if that is still to do."""
    if (token := links.take_arrival(user)) is None:
        return None
    if link := links.working().filter(token=token).first():
        return follow(request, link, user)
    messages.warning(request, _("This link no longer works. Ask the club for a new one."))
    return reverse("clubs")
