"""`/contact/`. It is open to anybody, signed out, on a break or banned, and shows them their answers."""

from datetime import datetime
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import mail
from accounts.addresses.forms import LONGEST_EMAIL
from accounts.moderation.texts import TextField, tidy
from accounts.parts import Reader
from accounts.plumbing.rates import Rate, client_address
from config.models import Enquiry

BY_MEMBER = Rate("enquiries", times=5, seconds=3600)
# Anybody can be a new guest, so guests count with visitors.
BY_ADDRESS = Rate("enquiries-by-address", times=10, seconds=3600)
MOST_SHOWN = 20

_SENT = "enquiries"


class EnquiryForm(forms.Form):
    address = forms.EmailField(
        label=_("Your email address"),
        help_text=_("It is used only to answer you."),
        max_length=LONGEST_EMAIL,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )
    text = TextField(
        label=_("Your message"),
        help_text=_("If it is about a match, give its link. Never send your password."),
    )

    def __init__(self, *args: Any, asks_address: bool) -> None:
        super().__init__(*args)
        self.fields["text"].widget.attrs["rows"] = 6
        if not asks_address:
            del self.fields["address"]


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def contact(request: HttpRequest) -> HttpResponse:
    reader, status = Reader.of(request), 200
    asks_address = reader.member is None and mail.has_server()
    form = EnquiryForm(request.POST if request.method == "POST" else None, asks_address=asks_address)
    if form.is_valid():
        if (
            BY_MEMBER.allows(reader.member.pk)
            if reader.member
            else BY_ADDRESS.allows(client_address(request))
        ):
            _store(reader, form.cleaned_data, timezone.now())
            messages.success(request, gettext("Your message has reached the site's staff."))
            return redirect("contact")
        form.add_error(None, gettext("You have sent many messages. Try again in an hour."))
        status = 429
    context = {
        "form": form,
        "enquiries": _own(reader).order_by("-pk")[:MOST_SHOWN],
        "is_member": reader.member is not None,
        "asks_address": asks_address,
    }
    return render(request, "site/contact.html", context, status=status)


def _own(reader: Reader) -> QuerySet[Enquiry]:
    from_this_browser = Q(user=None, pk__in=reader.session.get(_SENT, []))
    return Enquiry.objects.filter(
        from_this_browser | Q(user=reader.user) if reader.user else from_this_browser
    )


def _store(reader: Reader, typed: dict[str, str], now: datetime) -> None:
    """Repeating a message that is still open adds nothing."""
    words = {"address": typed.get("address", "").lower(), "text": tidy(typed["text"])}
    if _own(reader).filter(status=Enquiry.Status.OPEN, **words).exists():
        return
    enquiry = Enquiry.objects.create(user=reader.user, language=get_language(), sent_at=now, **words)
    if reader.user is None:
        reader.session[_SENT] = [*reader.session.get(_SENT, []), enquiry.pk][-MOST_SHOWN:]
