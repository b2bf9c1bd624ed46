"""The form of Play now."""

from django import forms
from django.utils.translation import gettext_lazy as _

from tables.choosing.forms import preset_field
from tables.lobby.menu import LENGTHS, MATCH


class PlayForm(forms.Form):
    preset = preset_field()
    # A tier's slug, and after a colon the stake that the player was shown.
    tier = forms.RegexField(
        r"^[\w-]{1,50}(:[0-9]{1,10})?\Z",
        required=False,
        error_messages={"invalid": _("There is no such tier.")},
    )
    length = forms.TypedChoiceField(
        choices=[(length, length) for length in LENGTHS],
        required=False,
        empty_value=MATCH,
        error_messages={"invalid_choice": _('The length is either "hand" or "match".')},
    )

    def clean_tier(self) -> tuple[str, int | None]:
        slug, _colon, stake = self.cleaned_data["tier"].partition(":")
        return slug, int(stake) if stake else None
