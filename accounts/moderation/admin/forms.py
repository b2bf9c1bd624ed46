"""What a moderator fills in."""

from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.moderation.queue import Verdict
from accounts.moderation.sanctions import Kind
from accounts.moderation.texts import TextField
from accounts.names import name_key

DISMISS, UPHOLD = "dismiss", "uphold"
_HOURS = [
    (1, _("An hour")),
    (24, _("A day")),
    (24 * 3, _("3 days")),
    (24 * 7, _("A week")),
    (24 * 30, _("30 days")),
    (24 * 90, _("90 days")),
    (24 * 365, _("A year")),
]


class _TermsForm(forms.Form):
    length = forms.TypedChoiceField(
        label=_("Length"),
        choices=_HOURS,
        coerce=lambda hours: timedelta(hours=int(hours)),
        initial=24,
        required=False,
        empty_value=None,
        help_text=_("A ban has no end."),
    )
    reason = TextField(label=_("Reason"), required=False, help_text=_("The sanctioned player reads this."))


class VerdictForm(_TermsForm):
    verdict = forms.ChoiceField(
        label=_("Verdict"),
        choices=[(DISMISS, _("Dismiss")), (UPHOLD, _("Uphold, with no sanction")), *Kind.choices],
        widget=forms.RadioSelect,
    )
    note = TextField(label=_("Note"), required=False, help_text=_("Only staff read this."))

    field_order = ["verdict"]

    def offer_no_sanction(self) -> None:
        field: Any = self.fields["verdict"]
        field.choices = [choice for choice in field.choices if choice[0] in (DISMISS, UPHOLD)]
        del self.fields["length"], self.fields["reason"]

    def to_verdict(self) -> Verdict:
        data = self.cleaned_data
        kind = Kind(data["verdict"]) if data["verdict"] in Kind.values else None
        return Verdict(data["verdict"] != DISMISS, data["note"], kind, data["length"], data["reason"])


class SanctionForm(_TermsForm):
    player = forms.CharField(label=_("Player"), max_length=80, help_text=_("Their name."))
    kind = forms.ChoiceField(label=_("Sanction"), choices=Kind.choices, widget=forms.RadioSelect)

    field_order = ["player", "kind"]

    def clean_player(self) -> User:
        player = User.objects.filter(name_key=name_key(self.cleaned_data["player"])).first()
        if player is None:
            raise forms.ValidationError(gettext("No player has this name."))
        return player


class AnswerForm(forms.Form):
    reason = TextField(label=_("Reason"), help_text=_("The player reads this."))
