"""What a founder fills in."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.clubs import emblems
from accounts.clubs.texts import NameField, TextField
from accounts.models import Club

_PARTS = ("shape", "sign", "colour")
_MEANINGS = {
    Club.Access.OPEN: _("Any member of the site can join. Anybody can see its members, events and matches."),
    Club.Access.APPROVAL: _("People can find it and ask to join. Only its members see inside."),
    Club.Access.INVITATION: _("It is listed nowhere. People join by its link or an invitation."),
}


def _picker(label: Any, choices: Mapping[str, Any]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=list(choices.items()), widget=forms.RadioSelect)


class ClubForm(forms.Form):
    name = NameField(label=_("The club's name"))
    description = TextField(
        label=_("Description"), required=False, help_text=_("Who you are, and when you play.")
    )
    shape = _picker(_("Shape"), emblems.SHAPES)
    sign = _picker(_("Symbol"), emblems.SIGNS)
    colour = _picker(_("Colour"), emblems.COLOURS)
    access = _picker(_("Who may join"), dict(Club.Access.choices))

    def __init__(self, data: Mapping[str, Any] | None, club: Club) -> None:
        self.drawn = dict(zip(_PARTS, club.emblem.split("-"), strict=True))
        initial = {"name": club.name, "description": club.description, "access": club.access}
        super().__init__(data, initial=initial | self.drawn)
        if self.is_bound:
            self.full_clean()
            self.drawn |= {part: self.cleaned_data[part] for part in _PARTS if part in self.cleaned_data}

    @property
    def emblem(self) -> str:
        return "-".join(self.drawn.values())

    @property
    def pickers(self) -> list[tuple[forms.BoundField, list[tuple[Any, str]]]]:
        """For each part of the emblem, its choices with the emblem that each would give."""
        return [
            (self[part], [(each, self._with(part, each.data["value"])) for each in self[part]])
            for part in _PARTS
        ]

    @property
    def ways_in(self) -> list[tuple[Any, Any]]:
        return [(each, _MEANINGS[each.data["value"]]) for each in self["access"]]

    @property
    def details(self) -> dict[str, str]:
        typed = {name: self.cleaned_data[name] for name in ("name", "description", "access")}
        return typed | {"emblem": self.emblem}

    def _with(self, part: str, value: str) -> str:
        return "-".join((self.drawn | {part: value}).values())
