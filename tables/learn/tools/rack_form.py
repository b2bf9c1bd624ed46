"""The rack checker's question. All of it is in the page's address, so a rack survives a reload."""

from collections.abc import Mapping

from django import forms
from django.utils.translation import gettext as _

from rules_engine import PRESETS, Rack, Refusal, Rules
from rules_engine.sheet import MOST_POINTS
from rules_engine.state import Bar
from rules_engine.tiles import COLOURS, FACES, FALSE_JOKER, parse_indicator, parse_tiles
from tables.choosing.choice import as_answer
from tables.choosing.forms import FIRST_GAME, preset_field, switch_field
from tables.choosing.words import wording
from tables.learn.tools.checker import Verdict, check
from tables.learn.tools.hand_form import number_field

_LONGEST = 200
_SWITCHES = ("pairs", "wrap", "twin_pair")


class RackForm(forms.Form):
    preset = preset_field()
    key_rows = [[*(face for face in FACES if face[0] == colour), FALSE_JOKER] for colour in COLOURS]

    def __init__(self, data: Mapping[str, str], *, is_too_often: bool = False) -> None:
        self.game = PRESETS.get(data.get("preset", ""), PRESETS[FIRST_GAME])
        options = self.game.options
        self.usual = {name: as_answer(options[name].default) for name in _SWITCHES if name in options}
        super().__init__({"preset": FIRST_GAME, **self.usual, **data})
        self.is_too_often = is_too_often
        self.verdict: Verdict | None = None
        plain = {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        for name, label in (("indicator", _("Indicator")), ("tiles", _("Your tiles"))):
            self.fields[name] = forms.CharField(
                label=label, max_length=_LONGEST, required=False, widget=forms.TextInput(plain)
            )
        for name in self.usual:
            self.fields[name] = switch_field(label=wording(name).label, help_text=wording(name).line)
        self.first_bar = self.game.bar(Rules(self.game.name), ())
        if bar := self.first_bar:
            self.fields["bar_points"] = number_field(_("Points needed to open"), 1, MOST_POINTS)
            self.fields["bar_pairs"] = number_field(_("Pairs needed to open"), 1, self.game.rack_size // 2)
            self.fields["bar_points"].widget.attrs["placeholder"] = bar.points
            self.fields["bar_pairs"].widget.attrs["placeholder"] = bar.pairs
        self.full_clean()

    @property
    def house_rules(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in ("preset", "indicator", "tiles")]

    @property
    def has_house_rules(self) -> bool:
        return any(field.data not in (None, "", self.usual.get(field.name)) for field in self.house_rules)

    def clean(self) -> None:
        if self.is_too_often:
            raise forms.ValidationError(_("That was too many checks in a row. Try again in a minute."))
        if not self.errors:
            try:
                self.verdict = self._check()
            except Refusal as refusal:
                raise forms.ValidationError(refusal.render(_)) from None

    def _check(self) -> Verdict | None:
        answers, most = self.cleaned_data, self.game.rack_size + 1
        tiles = parse_tiles(answers["tiles"])
        if len(tiles) > most:
            message = _("In this game you hold %(most)s tiles at most, and here are %(count)s.")
            raise forms.ValidationError(message % {"most": most, "count": len(tiles)})
        if not answers["indicator"]:
            return None
        indicator = parse_indicator(answers["indicator"])
        switches = {name: answers[name] for name in self.usual if answers[name] is not None}
        rules = Rules.from_dict({"preset": self.game.name, **switches})
        if bar := self.first_bar:
            bar = Bar(answers["bar_points"] or bar.points, answers["bar_pairs"] or bar.pairs)
        return check(rules, Rack.parse(tiles, indicator), indicator, bar)
