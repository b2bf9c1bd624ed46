"""The page behind a club's link, which signs a visitor up; and the link's poster, for organisers."""

from typing import Any

from allauth.account import views as local
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.clubs import limits, links, rights
from accounts.gate import MemberRequest, member_required
from accounts.membership.guests import hide_guest
from accounts.models import ClubArrival, ClubLink, User
from accounts.plumbing.rates import client_address
from accounts.views.clubs import arriving
from accounts.views.clubs.finding import own_club, saying_why_not
from accounts.views.entrance import SignupView
from accounts.views.forms import SignupForm
from accounts.views.returning import go_back


class ShortSignupForm(SignupForm):
    def __init__(self, *args: Any, link: ClubLink, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.link = link
        del self.fields["password2"]

    @transaction.atomic
    def save(self, request: HttpRequest) -> User:
        user = super().save(request)
        ClubArrival.objects.create(user=user, token=self.link.token)
        return user


class ShortSignupView(SignupView):
    template_name = "clubs/welcome.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if request.method == "POST" and not all(
            rate.allows(client_address(request)) for rate in limits.SIGN_UPS
        ):
            return render(request, "429.html", status=429)
        # Past allauth's own limit for an address, which a café that scans one poster would reach.
        return super(local.SignupView, self).dispatch(request, *args, **kwargs)

    def get_form(self, form_class: object = None) -> ShortSignupForm:
        return ShortSignupForm(link=self.kwargs["link"], **self.get_form_kwargs())

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        link = self.kwargs["link"]
        return {**super().get_context_data(**kwargs), "link": link, "club": link.club}


@never_cache
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    """Only its button joins, so a chat app's preview joins nobody."""
    link = links.working().filter(token=token.lower()).first()
    if link is None:
        return render(request, "clubs/dead_link.html", status=404)
    hide_guest(request)
    if request.user.is_authenticated:
        return _welcome_member(request, link)
    response: HttpResponse = ShortSignupView.as_view()(request, link=link)
    return response


@member_required
def _welcome_member(request: MemberRequest, link: ClubLink) -> HttpResponse:
    if request.method == "POST":
        return redirect(arriving.follow(request, link, request.user))
    role = rights.role_of(link.club, request.user)
    if role and not link.path:
        return redirect(link.club)
    return render(request, "clubs/welcome.html", {"link": link, "club": link.club, "role": role})


@never_cache
@require_safe
@member_required
def share(request: MemberRequest, club_id: int) -> HttpResponse:
    club = own_club(request, club_id)
    context = {
        "club": club,
        "link": links.link_to(club),
        "others": club.links.exclude(path="").order_by("-pk"),
    }
    return render(request, "clubs/share.html", context)


@never_cache
@require_safe
@member_required
def poster(request: MemberRequest, token: str) -> HttpResponse:
    link = get_object_or_404(links.working(), token=token)
    return render(request, "clubs/poster.html", {"link": link, "club": own_club(request, link.club_id)})


@require_POST
@member_required
def revoke(request: MemberRequest, token: str) -> HttpResponse:
    link = links.working().filter(token=token).first()
    with saying_why_not(request):
        if link is not None:
            links.revoke(link, request.user, timezone.now())
        messages.success(request, _("The old link and its posters no longer work."))
    return go_back(request, reverse("clubs"))
