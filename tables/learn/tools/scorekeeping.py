"""What each button of the score sheet does. The page is one form, which holds all that there is to keep."""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum

from django.utils.translation import gettext as _

from rules_engine import Unreadable
from rules_engine.game import MOST_HANDS
from tables.learn.tools import hand_form, set_up
from tables.learn.tools.hand_form import HandForm
from tables.learn.tools.set_up import SetUpForm
from tables.learn.tools.sheet import Sheet

_ROWS = {str(index): index for index in range(MOST_HANDS)}


class Mode(StrEnum):
    NEW = "new"
    ADJUST = "adjust"
    PLAY = "play"
    CORRECT = "correct"


class Desk:
    """The page after one press. `before` is the sheet that Undo brings back."""

    def __init__(self, data: Mapping[str, str]) -> None:
        self.data = dict(data)
        self.text, self.before = data.get("sheet", ""), data.get("before", "")
        self.mode = next((mode for mode in Mode if mode == data.get("mode")), Mode.PLAY)
        self.row = _ROWS.get(data.get("row", ""), MOST_HANDS)
        # The names and the rules are an event's, and the page offers no way to change them.
        self.is_fixed = "fixed" in data
        self.news = self.fault = ""
        self.set_up: SetUpForm | None = None
        self.next: HandForm | None = None
        self.correction: HandForm | None = None
        action, _colon, row = data.get("action", "").partition(":")
        if action == "undo" and self.before:
            self.text, self.before, self.mode, self.news = self.before, "", Mode.PLAY, _("Undone.")
        self.sheet = self._read()
        if action == "start":
            self._start()
        elif self.sheet:
            self._act(self.sheet, action, _ROWS.get(row, MOST_HANDS))
        self._lay_out()

    @property
    def is_adjusting(self) -> bool:
        return self.mode is Mode.ADJUST

    def _read(self) -> Sheet | None:
        try:
            return Sheet.from_text(self.text) if self.text else None
        except Unreadable as refusal:
            self.fault = _("The saved sheet cannot be read. %(reason)s") % {"reason": refusal.render(_)}
            return None

    def _change(self, sheet: Sheet, news: str) -> None:
        self.before = self.text if self.sheet else ""
        self.sheet, self.text, self.mode, self.news, self.fault = sheet, sheet.to_text(), Mode.PLAY, news, ""

    def _forget(self, prefix: str) -> None:
        self.data = {key: value for key, value in self.data.items() if not key.startswith(f"{prefix}-")}

    def _start(self) -> None:
        self.set_up = SetUpForm(self.data)
        if (sheet := self.set_up.sheet()) is None:
            return
        if self.mode is Mode.ADJUST and self.sheet and self.sheet.rules.preset == sheet.rules.preset:
            self._change(replace(sheet, entries=self.sheet.entries), _("The sheet has been scored again."))
        else:
            self._forget("next")
            self._change(sheet, _("A new sheet is ready."))

    def _act(self, sheet: Sheet, action: str, row: int) -> None:
        count = len(sheet.entries)
        if action in (Mode.NEW, Mode.ADJUST):
            self.mode = Mode(action)
            self.data |= set_up.answers_for(sheet)
        elif action == "cancel":
            self.mode = Mode.PLAY
        elif action == "add" and sheet.takes_a_hand:
            self._add(sheet)
        elif action == "correct" and row < count:
            self.mode, self.row = Mode.CORRECT, row
            self._forget("old")
            self.data |= hand_form.answers_for(sheet.entries[row], "old")
        elif action == "save" and self.row < count:
            self.correction = HandForm(sheet, self.data, "old", final=True)
            if self.correction.is_valid():
                news = _("Hand %(number)s has been corrected.") % {"number": self.row + 1}
                self._change(sheet.with_hand(self.row, self.correction.entry), news)
        elif action == "delete" and row < count:
            news = _("Hand %(number)s has been deleted.") % {"number": row + 1}
            self._change(sheet.with_hand(row, None), news)

    def _add(self, sheet: Sheet) -> None:
        form, count = HandForm(sheet, self.data, "next", final=True), len(sheet.entries)
        if not form.is_valid():
            self.next = form
            return
        self._forget("next")
        news = _("Hand %(number)s is on the sheet.") % {"number": count + 1}
        self._change(sheet.with_hand(count, form.entry), news)

    def _lay_out(self) -> None:
        """The hand in play is in every page, if only hidden, so that going back to a row does not lose it."""
        if self.sheet is None:
            self.mode = Mode.NEW
        else:
            self.next = self.next or HandForm(self.sheet, self.data, "next")
            if self.mode is Mode.CORRECT and self.row < len(self.sheet.entries):
                self.correction = self.correction or HandForm(self.sheet, self.data, "old")
            elif self.mode is Mode.CORRECT:
                self.mode = Mode.PLAY
        if self.mode in (Mode.NEW, Mode.ADJUST):
            self.set_up = self.set_up or SetUpForm(self.data)
