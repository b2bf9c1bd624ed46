"""The list of clubs, a club's own page, and its announcements, its report and its end."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.clubs import announcements, entry, founding, limits, live, organising, oversight, rights
from accounts.clubs.rights import Role
from accounts.clubs.texts import TextField, tidy_line
from accounts.gate import MemberRequest, member_required
from accounts.models import Club
from accounts.names import name_key
from accounts.parts import Reader
from accounts.plumbing.providers import ask_each
from accounts.plumbing.refusals import Refused
from accounts.social.friends import blocked_with
from accounts.views.clubs.finding import known_club, own_club, saying_why_not
from accounts.views.moderation import ReportForm

LISTED = 24


class AnnouncementForm(forms.Form):
    text = TextField(
        label=_("Announcement"), help_text=_("It goes on the club's page, and every member is told.")
    )


class OrganisingForm(forms.Form):
    text = TextField(label=_("What would you like to organise, and for whom?"))


@never_cache
@require_safe
def directory(request: HttpRequest) -> HttpResponse:
    """Only members of the site are shown the clubs that they could ask to join."""
    member, search = Reader.of(request).member, tidy_line(request.GET.get("q", ""))[:40]
    ways = [Club.Access.OPEN, Club.Access.APPROVAL] if member else [Club.Access.OPEN]
    others = Club.objects.filter(shut_at=None, access__in=ways, name_key__contains=name_key(search))
    context: dict[str, Any] = {"search": search, "limits": limits.FIGURES}
    if member:
        avoided = rights.memberships().filter(role=Role.OWNER, user__in=blocked_with(member.pk))
        others = others.exclude(memberships__user=member).exclude(pk__in=avoided.values("club"))
        invited = entry.outsiders(timezone.now()).filter(user=member, state=entry.State.INVITED)
        context["own"] = _with_size(rights.clubs_of(member))
        context["invitations"] = invited.select_related("club", "invited_by").order_by("-since")[:LISTED]
    context["page"] = Paginator(_with_size(others).order_by("pk"), LISTED).get_page(request.GET.get("page"))
    return render(request, "clubs/directory.html", context)


def _with_size(clubs: QuerySet[Club]) -> QuerySet[Club]:
    sizes = rights.memberships().filter(club=OuterRef("pk")).values("club").annotate(size=Count("pk"))
    return clubs.annotate(size=Subquery(sizes.values("size")))


@never_cache
@require_safe
def club_page(request: HttpRequest, club_id: int) -> HttpResponse:
    (club, role), now = known_club(request, club_id), timezone.now()
    is_runner = role in rights.RUNNERS and club.shut_at is None
    context: dict[str, Any] = {"club": club, "role": role, "is_runner": is_runner}
    if not role:
        context["state"] = entry.state_of(club, request.user, now)
    if is_runner:
        context["asking"] = entry.outsiders(now).filter(club=club, state=entry.State.ASKING).count()
    if club.is_open or role:
        context["sections"] = ask_each("CLUB_SECTIONS", request, club, now)
    if club.shut_at is None and (reader := live.onlookers(club, [Reader.of(request)])[0]):
        [news], [presence] = live.news(club, [reader], now), live.presence(club, [reader], now)
        context |= {"news": news, "news_part": news.attributes(f"clubnews/{club.pk}")}
        context |= {"presence": presence, "presence_part": presence.attributes(f"clubpeople/{club.pk}")}
    return render(request, "clubs/club.html", context)


@member_required
@require_http_methods(["GET", "POST"])
def announce(request: MemberRequest, club_id: int) -> HttpResponse:
    club, form = own_club(request, club_id), AnnouncementForm(_sent(request))
    if _is_done(form, lambda text: announcements.announce(club, request.user, text, timezone.now())):
        return redirect(club)
    return render(request, "clubs/announce.html", {"club": club, "form": form})


@require_POST
@member_required
def take_down(request: MemberRequest, club_id: int, announcement_id: int) -> HttpResponse:
    club = own_club(request, club_id)
    with saying_why_not(request):
        announcements.take_down(club, request.user, announcement_id, timezone.now())
    return redirect(club)


@require_POST
@member_required
def wind_up(request: MemberRequest, club_id: int) -> HttpResponse:
    club, _role = known_club(request, club_id)
    with saying_why_not(request):
        founding.wind_up(club, request.user, timezone.now())
    return redirect(club)


@login_required
@require_http_methods(["GET", "POST"])
def report(request: MemberRequest, club_id: int) -> HttpResponse:
    (club, _role), form = known_club(request, club_id), ReportForm(_sent(request))
    if _is_done(
        form, lambda reason, text: oversight.report(club, request.user, reason, text, timezone.now())
    ):
        messages.success(request, gettext("Thank you. A moderator will look into it."))
        return redirect("standing")
    return render(request, "clubs/report.html", {"club": club, "form": form})


@never_cache
@member_required
@require_http_methods(["GET", "POST"])
def ask_to_organise(request: MemberRequest) -> HttpResponse:
    user, form, now = request.user, OrganisingForm(_sent(request)), timezone.now()
    if _is_done(form, lambda text: organising.ask(user, text, now)):
        return redirect("ask_to_organise")
    context = {
        "is_organiser": organising.has_the_rights(user),
        "asked": organising.standing_request(user, now),
    }
    return render(request, "clubs/organising.html", context | {"form": form})


def _sent(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _is_done(form: forms.Form, act: Callable[..., None]) -> bool:
    """Act on a valid form's fields. A refusal goes on the form, so that nothing typed is lost."""
    try:
        if form.is_valid():
            act(**form.cleaned_data)
    except Refused as refusal:
        form.add_error(None, str(refusal))
    return form.is_valid()
