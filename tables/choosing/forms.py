"""The form by which rules are chosen, wherever that is. Offline, a browser runs it, so it needs no model."""

import json
from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rules_engine import LEVELS, PRESETS, Game, Option, Rules, Unreadable
from rules_engine.game import MOST_HANDS, ROUNDS
from tables.choosing import words
from tables.choosing.choice import Choice, as_answer
from tables.timing import timing

FIRST_GAME = "101"
# What each game becomes when Eşli is chosen.
IN_PAIRS = {"101": "101-teams", "101-rounds": "101-teams", "classic": "classic-teams"}
CLOCKS = (15, 25, 45, 90)
LEVEL_NAMES = {"easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard")}
_PLAIN_OPTIONS = ("rising", "hands")


def preset_field() -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("Game"),
        choices=lambda: [(name, gettext(game.title)) for name, game in PRESETS.items()],
        error_messages={"required": _("Choose a game."), "invalid_choice": _("There is no such game.")},
    )


def switch_field(*sides: Any, **more: Any) -> forms.TypedChoiceField:
    off, on = sides or (_("Off"), _("On"))
    return forms.TypedChoiceField(
        choices=[("off", off), ("on", on)],
        coerce="on".__eq__,
        empty_value=None,
        required=False,
        widget=forms.RadioSelect,
        **more,
    )


class Question(NamedTuple):
    """An option as the page shows it. One that would do nothing is there too, hidden, for the script."""

    field: forms.BoundField
    is_asked: bool
    is_changed: bool
    # A number's buttons, each with its label. A switch has none.
    picks: dict[int, str] | None


class RulesForm(forms.Form):
    """It has every game's options at once, so that a page needs no server to change the game.

    It is always bound: to what was sent, to a link's query, or to a `Choice`'s answers. An option left out
    keeps its default.
    """

    # Defaults of this form's own, in place of each game's.
    usual: ClassVar[Mapping[str, int]] = {}

    preset = preset_field()
    teams = switch_field(_("Tekli (alone)"), _("Eşli (in pairs)"), label=_("Sides"))

    def __init__(self, data: Mapping[str, Any]) -> None:
        given = {"preset": FIRST_GAME} | {name: str(data[name]) for name in data if data[name] != ""}
        name = IN_PAIRS.get(given["preset"]) if given.get("teams") == "on" else None
        self.game = PRESETS.get(name or given["preset"], PRESETS[FIRST_GAME])
        if (drawn_for := PRESETS.get(given.get("options_of", ""), self.game)) is not self.game:
            # With no script, a page sends the defaults of the game that it was drawn for.
            given = dict(given.items() - self._answers(drawn_for).items())
        self.given = given
        self.options = {name: option for game in PRESETS.values() for name, option in game.options.items()}
        self.options |= self.game.options
        defaults = {
            name: as_answer(self.usual.get(name, each.default)) for name, each in self.options.items()
        }
        super().__init__(defaults | given | {"teams": as_answer(self.game.teams)})
        self.fields |= {name: _option_field(name, option) for name, option in self.options.items()}
        self._questions = self._ask(defaults)

    def _answers(self, game: Game) -> dict[str, str]:
        return {name: as_answer(self.usual.get(name, each.default)) for name, each in game.options.items()}

    def _ask(self, defaults: Mapping[str, str]) -> dict[str, Question]:
        questions = {}
        for name in words.in_order(list(self.options)):
            option = self.options[name]
            is_asked = name in self.game.options and (not option.needs or self.data[option.needs] == "on")
            if not is_asked:
                self.fields[name].widget.attrs["disabled"] = True
            is_changed = is_asked and self.data[name] != defaults[name]
            questions[name] = Question(self[name], is_asked, is_changed, self._picks(name, option))
        return questions

    def _picks(self, name: str, option: Option) -> dict[int, str] | None:
        if isinstance(option.default, bool):
            return None
        offered = ROUNDS.offered if name == "hands" else option.offered
        picks = {value: str(value) for value in offered if value}
        if name == "hands" and name not in self.usual:
            return picks | {MOST_HANDS: gettext("To the end")}
        return ({0: gettext("Off")} if option.default == 0 else {}) | picks

    def clean(self) -> None:
        if "preset" in self.errors:
            return
        title = gettext(self.game.title)
        if self.given.get("teams") == "on" and not self.game.teams:
            self.add_error(None, _("%(game)s is not played in pairs.") % {"game": title})
        for name, option in self.options.items():
            if name not in self.game.options and name in self.given:
                message = _("“%(label)s” (%(option)s) is not an option of %(game)s.")
                self.add_error(None, message % {"label": self[name].label, "option": name, "game": title})
            elif name in self.cleaned_data:
                try:
                    option.read(self.cleaned_data[name], str(self[name].label))
                except Unreadable as refusal:
                    self.add_error(name, refusal.render(gettext))

    @property
    def rules(self) -> Rules:
        chosen = {name: self.cleaned_data[name] for name, each in self._questions.items() if each.is_asked}
        return Rules.from_dict({"preset": self.game.name, **chosen})

    @property
    def choice(self) -> Choice:
        return Choice(self.rules)

    @property
    def games(self) -> list[tuple[Game, bool]]:
        """Those offered by name, with whether each is chosen. The others are reached by Eşli."""
        named = self.data["preset"] if self.data["preset"] in PRESETS else self.game.name
        chosen = next((alone for alone, paired in IN_PAIRS.items() if paired == named), named)
        listed = [PRESETS[name] for name in dict.fromkeys([*IN_PAIRS, *PRESETS])]
        return [(game, game.name == chosen) for game in listed if game.name not in IN_PAIRS.values()]

    @property
    def offers_pairs(self) -> bool:
        return self.game.name in (*IN_PAIRS, *IN_PAIRS.values())

    @property
    def plain(self) -> dict[str, Question]:
        return {name: self._questions[name] for name in _PLAIN_OPTIONS}

    @property
    def further(self) -> list[Question]:
        return [each for name, each in self._questions.items() if name not in _PLAIN_OPTIONS]

    @property
    def changed_further(self) -> int:
        return sum(each.is_changed for each in self.further)

    @property
    def for_script(self) -> str:
        """static/choosing/chooser.js has its type."""
        games = {
            name: {
                "in_pairs": IN_PAIRS.get(name),
                "options": {
                    option: {"usual": usual, "low": each.low, "high": each.high, "needs": each.needs}
                    for (option, usual), each in zip(
                        self._answers(game).items(), game.options.values(), strict=True
                    )
                },
            }
            for name, game in PRESETS.items()
        }
        return json.dumps(games)


def _option_field(name: str, option: Option) -> forms.Field:
    label, line, _off = words.wording(name)
    if name == "rising":
        return switch_field(
            _("Katlamasız (fixed)"), _("Katlamalı (rising)"), label=_("The bar"), help_text=line
        )
    if isinstance(option.default, bool):
        return switch_field(label=label, help_text=line)
    least = min(option.low, option.default)
    return forms.IntegerField(
        label=label, help_text=line, min_value=least, max_value=option.high, required=False
    )


class TimedForm(RulesForm):
    """For wherever people play each other."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.usual_clock = round(timing().turn.total_seconds())
        self.data = {"clock": str(self.usual_clock), **self.data}
        offered = sorted({*CLOCKS, self.usual_clock})
        message = _("The clock is one of %(offered)s seconds.") % {"offered": ", ".join(map(str, offered))}
        self.fields["clock"] = forms.TypedChoiceField(
            label=words.CLOCK.label,
            choices=[(seconds, seconds) for seconds in offered],
            coerce=int,
            widget=forms.RadioSelect,
            error_messages={"invalid_choice": message},
        )

    @property
    def choice(self) -> Choice:
        seconds = self.cleaned_data["clock"]
        return Choice(self.rules, None if seconds == self.usual_clock else seconds)


class RoomForm(TimedForm):
    listed = forms.BooleanField(
        label=_("List it in the lobby"),
        help_text=_("Anybody may sit or watch. Chat and voice follow the rules of public tables."),
        required=False,
    )


class ComputerForm(RulesForm):
    level = forms.ChoiceField(
        label=_("Level"), choices=[(level, LEVEL_NAMES[level]) for level in LEVELS], widget=forms.RadioSelect
    )

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.data = {"level": "medium", **self.data}
