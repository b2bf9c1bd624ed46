"""The organiser's page of invitations: a preview first, and only then the saving."""

from django.contrib import messages
from django.core import signing
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST

from accounts.gate import MemberRequest, member_required
from tournaments import invitations
from tournaments.forms import RosterForm
from tournaments.spreadsheets import Unreadable
from tournaments.views.acting import own_event, showing_refusals

INVITED_A_PAGE = 100
PREVIEW_SECONDS = 3600


@require_http_methods(["GET", "POST"])
@member_required
def invited(request: MemberRequest, pk: int) -> HttpResponse:
    tournament = own_event(request, pk)
    form = RosterForm(request.POST, request.FILES) if request.method == "POST" else RosterForm()
    if form.is_valid():
        try:
            lines = invitations.preview(tournament, request.user, form.content)
        except Unreadable as fault:
            form.add_error(None, str(fault))
        else:
            good = [line for line in lines if not line.fault]
            preview = {
                "tournament": tournament,
                "good": good,
                "bad": [line for line in lines if line.fault],
                "ticket": signing.dumps([line.invitee for line in good], salt=_salt(pk), compress=True),
            }
            return render(request, "tournaments/preview.html", preview)
    listed = tournament.invitations.select_related("user").order_by("address", "user__name_key")
    page = Paginator(listed, INVITED_A_PAGE).get_page(request.GET.get("page"))
    return render(
        request, "tournaments/invitations.html", {"tournament": tournament, "form": form, "invited": page}
    )


@require_POST
@member_required
def invite(request: MemberRequest, pk: int) -> HttpResponse:
    own_event(request, pk)
    with showing_refusals(request):
        try:
            invitees = signing.loads(request.POST.get("ticket", ""), salt=_salt(pk), max_age=PREVIEW_SECONDS)
        except signing.BadSignature:
            messages.error(request, _("That preview has lapsed. Send the file again."))
        else:
            count = invitations.invite(pk, request.user, invitees, timezone.now())
            done = ngettext("%(count)d member invited.", "%(count)d members invited.", count)
            messages.success(request, done % {"count": count})
    return redirect("tournament_invitations", pk)


@require_POST
@member_required
def revoke(request: MemberRequest, pk: int, invitation_id: int) -> HttpResponse:
    with showing_refusals(request):
        invitations.revoke(pk, request.user, invitation_id, timezone.now())
    return redirect("tournament_invitations", pk)


def _salt(pk: int) -> str:
    return f"tournaments.invitations:{pk}"
