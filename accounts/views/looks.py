"""Choosing a face and, for a guest, a name: on a page of its own, or in a dialog at the table."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import faces, names
from accounts.gate import MemberRequest
from accounts.membership import nicknames
from accounts.membership.looks import change_looks
from accounts.models import User
from accounts.moderation import sanctions
from accounts.plumbing.rates import Rate

# Each change rewrites all the player's seats.
CHANGES = Rate("looks", times=20, seconds=600)
NAMES_OFFERED = 6


class LooksForm(forms.Form):
    picture = forms.ChoiceField(label=_("Face"), choices=faces.PICTURES, widget=forms.RadioSelect)
    colour = forms.ChoiceField(label=_("Colour"), choices=faces.COLOURS, widget=forms.RadioSelect)
    nickname = forms.ChoiceField(
        label=_("Your name at the tables"),
        choices=[(name, name) for name in nicknames.PICTURE_OF],
        required=False,
    )
    room_name = forms.CharField(
        label=_("Your name in private rooms (optional)"),
        help_text=_("Only the players in a private room see it. To keep a name for yourself, sign up."),
        required=False,
        max_length=names.LONGEST,
    )
    takes_treats = forms.BooleanField(required=False, widget=forms.CheckboxInput({"role": "switch"}))

    def __init__(self, user: User, data: Any) -> None:
        picture, colour = faces.parts_of(user.face)
        initial = {name: getattr(user, name) for name in ("nickname", "room_name", "takes_treats")}
        super().__init__(data, initial=initial | {"picture": picture, "colour": colour})
        self.user = user
        if not user.is_guest:
            del self.fields["nickname"], self.fields["room_name"]

    def offered_names(self) -> list[str]:
        """The chosen name, and some others."""
        chosen = [name for name in [self["nickname"].value()] if name in nicknames.PICTURE_OF]
        return list(dict.fromkeys(chosen + nicknames.some(NAMES_OFFERED)))[:NAMES_OFFERED]

    def clean_nickname(self) -> str:
        return str(self.cleaned_data["nickname"] or self.user.nickname)

    def clean_room_name(self) -> str:
        typed: str = self.cleaned_data["room_name"]
        if typed in ("", self.user.room_name):
            return typed
        if muted := sanctions.why_barred(self.user.pk, sanctions.Kind.CHAT_MUTE, timezone.now()):
            raise forms.ValidationError(muted, code="muted")
        name = names.allowed(typed)
        User.objects.check_name_free(name)
        return name

    def clean(self) -> None:
        if not self.errors and not CHANGES.allows(self.user.pk):
            raise forms.ValidationError(
                gettext("You have changed this many times. Try again in ten minutes.")
            )

    def save(self) -> None:
        looks = dict(self.cleaned_data)
        looks["face"] = faces.face_of(looks.pop("picture"), looks.pop("colour"))
        change_looks(self.user, looks, timezone.now())


@never_cache
@require_http_methods(["GET", "POST"])
@login_required
def looks_page(request: MemberRequest) -> HttpResponse:
    is_in_dialog = "HX-Request" in request.headers
    data = request.POST if request.method == "POST" else None
    if data is not None and "more_names" in data:
        form = LooksForm(request.user, None)
        form.initial.update({name: data.get(name, "") for name in form.fields})
    elif (form := LooksForm(request.user, data)).is_valid():
        form.save()
        if is_in_dialog:
            return HttpResponse(status=204)
        messages.success(request, gettext("Saved. This is how the others see you now."))
        return redirect("looks")
    return render(request, f"accounts/{'looks_form' if is_in_dialog else 'looks'}.html", {"form": form})
