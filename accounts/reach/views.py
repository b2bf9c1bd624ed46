"""The page of choices, the offers' buttons, and the page behind a mail's link."""

from django.conf import settings
from django.contrib import messages
from django.core.signing import BadSignature
from django.db import transaction
from django.forms.models import model_to_dict
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_GET, require_POST

from accounts import mail
from accounts.gate import MemberRequest, member_required
from accounts.models import CallKind, Hours, Wish
from accounts.reach import browsers, choices, letters, webpush
from accounts.reach.forms import AnswerForm, ChoicesForm, SubscriptionForm


@never_cache
@member_required
def choices_page(request: MemberRequest) -> HttpResponse:
    user, hours = request.user, Hours.objects.filter(user=request.user).first()
    wishes, address = list(Wish.objects.filter(user=user)), choices.mail_address(user)
    initial = model_to_dict(hours or Hours(zone=settings.TIME_ZONE)) | {
        "by_push": [each.kind for each in wishes if each.by_push],
        "by_mail": [each.kind for each in wishes if each.by_mail],
    }
    form = ChoicesForm(request.POST if request.method == "POST" else None, initial=initial)
    form.fields["by_mail"].disabled = not address
    if form.is_valid():
        if "endpoint" in request.POST:
            _turn_on(request)
        given = dict(form.cleaned_data)
        pushed, mailed = given.pop("by_push"), given.pop("by_mail")
        with transaction.atomic():
            Hours.objects.update_or_create(user=user, defaults=given | {"language": get_language()})
            for kind in CallKind.values:
                choices.wish(user, [kind], by_push=kind in pushed, by_mail=kind in mailed)
        messages.success(request, _("Your choices are saved."))
        return redirect("notifications")
    context = {
        "form": form,
        "kinds": CallKind.choices,
        "address": address,
        "has_mail": mail.has_server(),
        "is_on": browsers.of_session(request.session).exists(),
        "has_zone": hours is not None or form.is_bound,
    }
    return render(request, "reach/choices.html", context)


@require_POST
@member_required
def answer(request: MemberRequest) -> HttpResponse:
    form, back = AnswerForm(request.POST), request.POST.get("next", "")
    if not form.is_valid():
        messages.error(request, _("That answer could not be read. Choose here instead."))
        return redirect("notifications")
    kinds, way = choices.OFFERS[form.cleaned_data["offer"]].kinds, form.cleaned_data["way"]
    if way == "none":
        _decline(request, kinds)
    elif way == "mail" and not choices.mail_address(request.user):
        messages.error(request, _("Mail goes only to an address that you have confirmed."))
    elif way == "mail" or _turn_on(request):
        first = {"zone": form.cleaned_data["zone"], "language": get_language()}
        hours, _is_new = Hours.objects.get_or_create(user=request.user, defaults=first)
        choices.wish(request.user, kinds, **{f"by_{way}": True})
        messages.success(request, _promise(hours))
    is_own = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    return redirect(back if is_own else "notifications")


@require_POST
@member_required
def turn_off(request: MemberRequest) -> HttpResponse:
    browsers.turn_off(request.session)
    return redirect("notifications")


@require_GET
@never_cache
@member_required
def key(request: MemberRequest) -> HttpResponse:
    return JsonResponse({"key": webpush.public_half(webpush.site_key())})


@csrf_exempt
@never_cache
def unsubscribe(request: HttpRequest, ticket: str) -> HttpResponse:
    """Scanners open a mail's links, so only a POST acts. A mail program's has no cookie, and no redirect."""
    try:
        user_id, kind = letters.read_ticket(ticket)
    except BadSignature:
        return render(request, "reach/unsubscribe.html", status=400)
    is_done, is_only = request.method == "POST", "only" in request.POST
    if is_done:
        Wish.objects.filter(user=user_id, kind__in=[kind] if is_only else CallKind.values).update(
            by_mail=False
        )
    context = {"kind": CallKind(kind).label, "is_done": is_done, "is_only": is_only}
    return render(request, "reach/unsubscribe.html", context)


def _turn_on(request: MemberRequest) -> bool:
    form = SubscriptionForm(request.POST)
    if form.is_valid():
        browsers.turn_on(request.user, request.session, timezone.now(), **form.cleaned_data)
    else:
        messages.error(request, str(form.non_field_errors()[0]))
    return form.is_valid()


def _decline(request: MemberRequest, kinds: tuple[CallKind, ...]) -> None:
    """It takes back nothing that they have asked for in another browser."""
    choices.wish(request.user, kinds)
    if not browsers.has_answered(request.session):
        browsers.turn_off(request.session)
    messages.info(request, _("If you change your mind, Notifications is in your account's menu."))


def _promise(hours: Hours) -> str:
    if not hours.has_quiet:
        return _("We will tell you. You can change that under Notifications, in your account's menu.")
    return _(
        "We will tell you, but not between %(start)s and %(end)s. You can change that under Notifications, "
        "in your account's menu."
    ) % {"start": f"{hours.quiet_from:02}:00", "end": f"{hours.quiet_until:02}:00"}
