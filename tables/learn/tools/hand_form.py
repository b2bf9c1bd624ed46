"""The score sheet's questions about one hand. The engine says which of them matter."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from rules_engine import IllegalMove, Phase, new_match
from rules_engine.moves import SEATS
from rules_engine.sheet import (
    LIMITS,
    MOST_POINTS,
    PENALTIES,
    Entry,
    Tally,
    asks_for_colour,
    bar_after,
    finish_questions,
    opening_questions,
    score_entry,
    seat_questions,
)
from rules_engine.state import Bar, Opening
from rules_engine.tiles import HIGHEST
from tables.learn.tools.sheet import Sheet

NOBODY = "nobody"
_FLAGS = ("with_okey", "seven_pairs", "in_one_turn")


def number_field(label: str, least: int, most: int) -> forms.IntegerField:
    """A text box, since a browser sends a number box that it cannot read as empty."""
    message = _("Enter a whole number from %(least)s to %(most)s.") % {"least": least, "most": most}
    return forms.IntegerField(
        label=label,
        min_value=least,
        max_value=most,
        required=False,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
        error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), message),
    )


def _choice(label: str, choices: list[tuple[str, str]], widget: Any = forms.RadioSelect) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, required=False, widget=widget)


def answers_for(entry: Entry, prefix: str) -> dict[str, str]:
    """What would be typed into a `HandForm` to give this entry."""
    answers: dict[str, object] = {"finisher": NOBODY if entry.finisher is None else entry.finisher}
    answers["shown"] = NOBODY if entry.shown is None else entry.shown
    answers |= {flag: "on" for flag in _FLAGS if getattr(entry, flag)}
    answers["colour"] = "dark" if entry.red_or_black else "pale"
    for turn, (seat, opening) in enumerate(entry.openings):
        kind = "pairs" if opening.is_pairs else "melds"
        answers |= {f"opener{turn}": seat, f"kind{turn}": kind, f"value{turn}": opening.value}
        answers[f"taken{turn}"] = entry.taken[seat] or ""
    for seat, tally in enumerate(entry.tallies):
        answers |= {f"{name}{seat}": count for name, count in tally._asdict().items() if count}
    return {f"{prefix}-{name}": str(answer) for name, answer in answers.items()}


class HandForm(forms.Form):
    """It is filled in as the hand goes on, so nothing is missing from it until it is `final`.

    Once cleaned it has the `entry` so far, the `bars`, and in `asked` the fields that bear on the score.
    """

    def __init__(self, sheet: Sheet, data: Mapping[str, str], prefix: str, *, final: bool = False) -> None:
        defaults = (
            {"shown": NOBODY} | {f"kind{n}": "melds" for n in SEATS} | {f"okeys{n}": "0" for n in SEATS}
        )
        super().__init__({f"{prefix}-{name}": value for name, value in defaults.items()} | dict(data))
        self.prefix, self.sheet, self.final = prefix, sheet, final
        self.entry, self.asked = Entry(), {"finisher"}
        # What each side needs to open, by its name. Where all need the same there is one, with no name.
        self.bars: dict[str, Bar] = {}
        self.opening_fault = ""
        players = [(str(seat), name) for seat, name in enumerate(sheet.names)]
        self.fields["shown"] = _choice(_("Who showed the indicator?"), [*players, (NOBODY, _("Nobody"))])
        self.fields["finisher"] = _choice(_("Who finished?"), [*players, (NOBODY, _("Nobody"))])
        colours = [("dark", _("Red or black")), ("pale", _("Yellow or blue"))]
        self.fields["colour"] = _choice(_("The indicator's colour"), colours)
        labels = (_("By throwing the okey"), _("With seven pairs"), _("In the same turn as opening"))
        for flag, label in zip(_FLAGS, labels, strict=True):
            self.fields[flag] = forms.BooleanField(label=label, required=False)
        for number in SEATS:
            self._add_opening(number, players)
            self._add_tally(number)
        self.full_clean()

    def _add_opening(self, turn: int, players: list[tuple[str, str]]) -> None:
        label = _("Who opened next?") if turn else _("Who opened first?")
        self.fields[f"opener{turn}"] = _choice(label, [("", _("Nobody")), *players], forms.Select)
        self.fields[f"kind{turn}"] = _choice(_("With"), [("melds", _("Melds")), ("pairs", _("Pairs"))])
        self.fields[f"value{turn}"] = number_field(_("Points or pairs"), 1, MOST_POINTS)
        self.fields[f"taken{turn}"] = number_field(_("Opened with a discard? Its number"), 1, HIGHEST)

    def _add_tally(self, seat: int) -> None:
        most = self.sheet.rules.game.rack_size * HIGHEST
        counts = [(str(count), str(count)) for count in range(LIMITS.okeys + 1)]
        self.fields |= {
            f"left{seat}": number_field(_("Numbers left"), 0, most),
            f"okeys{seat}": _choice(_("Okeys left"), counts),
            f"bad_discards{seat}": number_field(_("Penalty discards"), 0, LIMITS.bad_discards),
            f"short_openings{seat}": number_field(_("Short openings"), 0, LIMITS.short_openings),
            f"put_backs{seat}": number_field(_("Tiles put back"), 0, LIMITS.put_backs),
            f"okeys_lost{seat}": number_field(_("Okeys stolen from them"), 0, LIMITS.okeys_lost),
        }

    def clean(self) -> None:
        rules = self.sheet.rules
        if rules.game.allows_show(rules):
            self.asked.add("shown")
        if asks_for_colour(rules):
            self.asked.add("colour")
        entry = self._openings()._replace(finisher=self._seat("finisher"), shown=self._seat("shown"))
        self.asked |= finish_questions(rules, entry)
        is_over = bool(self._answer("finisher"))
        for seat in SEATS:
            counts = seat_questions(rules, entry, seat)
            self.asked |= {f"{name}{seat}" for name in counts if is_over or name in PENALTIES}
        with_okey, seven_pairs, in_one_turn = (bool(self._answer(flag)) for flag in _FLAGS)
        self.entry = entry._replace(
            with_okey=with_okey,
            seven_pairs=seven_pairs,
            in_one_turn=in_one_turn,
            red_or_black=self._answer("colour") == "dark",
            tallies=tuple(
                Tally(*(int(self._answer(f"{name}{seat}") or 0) for name in Tally._fields)) for seat in SEATS
            ),
        )
        for name in set(self.errors) - self.asked:
            del self.errors[name]
        if self.final:
            self._check_complete()

    def _answer(self, name: str) -> Any:
        return self.cleaned_data.get(name) if name in self.asked else None

    def _seat(self, name: str) -> int | None:
        answer = self._answer(name)
        return int(answer) if answer and answer != NOBODY else None

    def _openings(self) -> Entry:
        """Also sets `bars`, which an opening that could not have been made leaves as they were."""
        rules, matters = self.sheet.rules, opening_questions(self.sheet.rules)
        openings: list[tuple[int, Opening]] = []
        taken = [0] * len(SEATS)
        bars = self._bars_after(openings)
        for turn in SEATS:
            if not bars or not (self.cleaned_data.get(f"opener{turn}") or turn == len(openings)):
                continue
            self.asked.add(f"opener{turn}")
            if (seat := self._seat(f"opener{turn}")) is None:
                continue
            self.asked |= {f"{name}{turn}" for name in ("kind", "value", *matters)}
            is_pairs, value = self._answer(f"kind{turn}") == "pairs", self._answer(f"value{turn}")
            if value is None and rules.get("rising"):
                self._require(f"value{turn}", _("The bar rises, so this number is needed."))
            elif value is None and "value" in matters:
                self._require(f"value{turn}", _("A big opening has a bonus, so this number is needed."))
            taken[seat] = self._answer(f"taken{turn}") or 0
            openings.append((seat, Opening(is_pairs, value or bars[seat][is_pairs])))
            try:
                bars = self._bars_after(openings)
            except IllegalMove as refusal:
                self.opening_fault = self.opening_fault or f"{self.sheet.names[seat]}: {refusal.render(_)}"
        if len(set(bars)) > 1:
            self.bars = {side.name: bars[side.seat] for side in self.sheet.sides}
        elif bars:
            self.bars = {"": bars[0]}
        return Entry(openings=tuple(openings), taken=tuple(taken))

    def _bars_after(self, openings: list[tuple[int, Opening]]) -> list[Bar]:
        """Each seat's, or none in a closed game."""
        return [bar for seat in SEATS if (bar := bar_after(self.sheet.rules, openings, seat))]

    def _require(self, name: str, message: str) -> None:
        if self.final and name not in self.errors:
            self.add_error(name, message)

    def _check_complete(self) -> None:
        if not self._answer("finisher"):
            self._require("finisher", _("Choose who finished, or Nobody."))
        if "colour" in self.asked and not self._answer("colour"):
            self._require("colour", _("Choose the indicator's colour."))
        for seat, tally in enumerate(self.entry.tallies):
            name = f"left{seat}"
            if name in self.asked and (self._answer(name) is None or not tally.rack):
                self._require(name, _("Add up the tiles left on this rack."))
        if self.opening_fault:
            self.add_error(None, self.opening_fault)
        start = new_match(self.sheet.rules)
        if not self.errors and start.phase is not Phase.OVER:
            try:
                score_entry(start, self.entry)
            except IllegalMove as refusal:
                self.add_error(None, refusal.render(_))

    @property
    def opening_fields(self) -> list[list[forms.BoundField]]:
        return [[self[f"{name}{turn}"] for name in ("opener", "kind", "value", "taken")] for turn in SEATS]

    @property
    def flag_fields(self) -> list[forms.BoundField]:
        return [self[flag] for flag in _FLAGS]

    @property
    def rack_fields(self) -> list[tuple[str, bool, list[forms.BoundField]]]:
        return self._by_seat(("left", "okeys"))

    @property
    def penalty_fields(self) -> list[tuple[str, bool, list[forms.BoundField]]]:
        return self._by_seat(PENALTIES)

    @property
    def asks_for_numbers(self) -> bool:
        return any(f"left{seat}" in self.asked for seat in SEATS)

    @property
    def counts_okeys_apart(self) -> bool:
        return any(f"okeys{seat}" in self.asked for seat in SEATS)

    @property
    def has_penalties(self) -> bool:
        return any(field.data for _name, _asked, fields in self.penalty_fields for field in fields)

    def _by_seat(self, counts: tuple[str, ...]) -> list[tuple[str, bool, list[forms.BoundField]]]:
        """Each player's name, whether they are asked anything, and their fields."""
        groups = [[self[f"{count}{seat}"] for count in counts] for seat in SEATS]
        return [
            (name, any(field.name in self.asked for field in fields), fields)
            for name, fields in zip(self.sheet.names, groups, strict=True)
        ]
