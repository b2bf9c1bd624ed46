"""What is typed at the desk, and at a table."""

import re
import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rules_engine import Game
from tournaments.models.walk_ins import LONGEST_NAME
from tournaments.tiles.names import Entrant
from tournaments.tiles.seated import RealTable
from tournaments.views.forms import RosterForm

MOST_TOTAL = 99_999
# Where totals count down from 99 at the most, thousands can only be a slip of the finger.
MOST_COUNTING_DOWN = 999
_MINUS = "-−–—‐‒"
# A total is whole, so a point, a comma or a space can only part off the last three digits.
_DIGITS = "[0-9]{1,9}|[1-9][0-9]?[.,'’ ][0-9]{3}"
_TOTAL = re.compile(f"(?P<before>[{_MINUS}+]?) ?(?P<digits>{_DIGITS}) ?(?P<after>[{_MINUS}]?)")


class TotalField(forms.Field):
    """Its keyboard is the full one, until a script has added a key for the sign."""

    def __init__(self, label: str, most: int) -> None:
        widget = forms.TextInput({"autocomplete": "off", "enterkeyhint": "next"})
        super().__init__(label=label, widget=widget, error_messages={"required": _("Type the total.")})
        self.most = most

    def to_python(self, value: Any) -> int | None:
        visible = "".join(each for each in str(value or "") if unicodedata.category(each) != "Cf")
        if not (text := " ".join(visible.split())):
            return None
        found = _TOTAL.fullmatch(text)
        if found is None or (found["before"] and found["after"]):
            raise forms.ValidationError(_("A total is a whole number, such as 1010 or −101."))
        size = int(re.sub(r"\D", "", found["digits"]))
        if size > self.most:
            raise forms.ValidationError(_("%(total)d is too large for this game.") % {"total": size})
        return -size if (found["before"] + found["after"]).strip("+") else size


class TotalsForm(forms.Form):
    seen = forms.CharField(required=False, max_length=80, widget=forms.HiddenInput)

    def __init__(self, table: RealTable, game: Game, data: Any = None) -> None:
        shown = {f"total{seat}": str(total).replace("-", "−") for seat, total in enumerate(table.totals)}
        super().__init__(data, initial={"seen": table.seen, **shown})
        for seat, name in enumerate(table.names):
            self.fields[f"total{seat}"] = TotalField(
                name, MOST_TOTAL if game.lowest_wins else MOST_COUNTING_DOWN
            )

    @property
    def totals(self) -> list[int]:
        return [self.cleaned_data[field.name] for field in self.visible_fields()]


class ListForm(RosterForm):
    field_order = ["names", "file"]

    def __init__(self, *args: Any, is_paired: bool) -> None:
        super().__init__(*args)
        self["names"].label = _("Names")
        self["names"].help_text = (
            _("One pair a line, with & between the names.") if is_paired else _("One a line.")
        )
        self.fields["names"].widget.attrs |= {"autocapitalize": "words", "spellcheck": "false"}
        self["file"].label = _("Or a spreadsheet")
        self["file"].help_text = _("An .xlsx or CSV file. You check the names before they are added.")


class CheckedListForm(forms.Form):
    """The preview's text. It is read just as it stands, so the organiser has the last word."""

    names = forms.CharField(max_length=100_000, error_messages={"required": _("Type a name.")})

    @property
    def entrants(self) -> list[Entrant]:
        return [tuple(line.split("&")) for line in self.cleaned_data["names"].splitlines() if line.strip()]


class NameForm(forms.Form):
    name = forms.CharField(max_length=2 * LONGEST_NAME, error_messages={"required": _("Type a name.")})


class RoundForm(forms.Form):
    after = forms.IntegerField(min_value=0)
