"""The page of choices, and the answer to an offer."""

from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import CallKind
from accounts.reach import webpush
from accounts.reach.choices import OFFERS

ZONES = {name: name.replace("_", " ") for name in sorted(available_timezones() - {"localtime", "Factory"})}
_HOURS = {hour: f"{hour:02}:00" for hour in range(24)}


class ChoicesForm(forms.Form):
    by_push = forms.MultipleChoiceField(choices=CallKind.choices, required=False)
    by_mail = forms.MultipleChoiceField(choices=CallKind.choices, required=False)
    has_quiet = forms.BooleanField(label=_("Send nothing during quiet hours"), required=False)
    quiet_from = forms.TypedChoiceField(label=_("Quiet from"), choices=list(_HOURS.items()), coerce=int)
    quiet_until = forms.TypedChoiceField(label=_("Quiet until"), choices=list(_HOURS.items()), coerce=int)
    zone = forms.ChoiceField(label=_("Time zone"), choices=list(ZONES.items()))

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("has_quiet") and given.get("quiet_from", -1) == given.get("quiet_until"):
            self.add_error("quiet_until", gettext("Quiet hours cannot end at the hour when they begin."))


class AnswerForm(forms.Form):
    offer = forms.ChoiceField(choices=[(name, name) for name in OFFERS])
    way = forms.ChoiceField(choices=[(name, name) for name in ("push", "mail", "none")])
    zone = forms.CharField(required=False)

    def clean_zone(self) -> str:
        """The browser fills it in, unseen, so one that is unknown here is no fault of the member's."""
        zone: str = self.cleaned_data["zone"]
        return zone if zone in ZONES else settings.TIME_ZONE


class SubscriptionForm(forms.Form):
    endpoint = forms.CharField(max_length=2000, strip=False)
    p256dh = forms.CharField(max_length=88)
    auth = forms.CharField(max_length=24)

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if self.errors or not webpush.are_keys(given["p256dh"], given["auth"]):
            raise ValidationError(gettext("This browser could not turn notifications on. Try again."))
        if not webpush.service_of(given["endpoint"]):
            raise ValidationError(gettext("This browser's push service is not one that the site sends to."))
        return given
