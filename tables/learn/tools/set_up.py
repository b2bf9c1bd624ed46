"""The score sheet's first page: the game, the names and the house rules."""

from collections.abc import Mapping

from django import forms
from django.utils.translation import gettext as _

from rules_engine.moves import SEATS
from tables.choosing.forms import RulesForm
from tables.learn.tools.sheet import LONGEST_NAME, Sheet


def answers_for(sheet: Sheet) -> dict[str, str]:
    """What would be typed into a `SetUpForm` to start this sheet."""
    return sheet.choice.answers | {f"name{seat}": name for seat, name in enumerate(sheet.names)}


class SetUpForm(RulesForm):
    def __init__(self, data: Mapping[str, str]) -> None:
        super().__init__(data)
        for seat in SEATS:
            self.fields[f"name{seat}"] = forms.CharField(
                label=_("Player %(number)s") % {"number": seat + 1},
                max_length=LONGEST_NAME,
                required=False,
                widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "words"}),
            )

    @property
    def name_fields(self) -> list[forms.BoundField]:
        return [self[f"name{seat}"] for seat in SEATS]

    def sheet(self) -> Sheet | None:
        """An empty sheet, or None if something must be mended first."""
        if not self.is_valid():
            return None
        names = tuple(self.cleaned_data[field.name] or str(field.label) for field in self.name_fields)
        for field, name in zip(self.name_fields, names, strict=True):
            if names.count(name) > 1:
                self.add_error(field.name, _("Two players have this name."))
        return None if self.errors else Sheet(self.rules, names)
