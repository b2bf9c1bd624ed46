"""A score sheet: the game, the players and the hands. It travels in the page, and the browser keeps it."""

import json
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from django.utils.functional import cached_property
from django.utils.translation import gettext

from rules_engine import IllegalMove, Phase, Result, Rules, State, Unreadable, new_match
from rules_engine.errors import gettext_noop
from rules_engine.fields import as_list, as_object, require
from rules_engine.game import MOST_HANDS
from rules_engine.moves import SEATS
from rules_engine.scoring import LABELS, Ending, doublings
from rules_engine.sheet import Entry, score_entry
from tables.choosing.choice import Choice
from tables.learn.tools.wording import working

LONGEST_NAME = 20
# Three times what the longest match needs.
LONGEST_TEXT = 40_000


class Side(NamedTuple):
    """A column: a player, or a team under its first seat."""

    seat: int
    name: str


class Row(NamedTuple):
    """A hand that does not count has no `cells`, and its `story` says why."""

    story: str
    cells: list[tuple[int, int]]
    working: list[tuple[str, list[str]]]


@dataclass(frozen=True)
class Sheet:
    rules: Rules
    names: tuple[str, ...]
    entries: tuple[Entry, ...] = ()

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Raises `Unreadable`."""
        if len(text) > LONGEST_TEXT:
            raise Unreadable("too_large", gettext_noop("It is too long."))
        try:
            fields = as_object(json.loads(text), "sheet")
        except (ValueError, RecursionError):
            raise Unreadable("malformed", gettext_noop("It is damaged.")) from None
        listed = as_list(require(fields, "names"), "names", len(SEATS))
        names = tuple(name for name in listed if isinstance(name, str) and _is_name(name))
        if len(names) < len(listed):
            raise Unreadable("malformed", gettext_noop("It is damaged."))
        hands = as_list(require(fields, "hands"), "hands")
        if len(hands) > MOST_HANDS:
            raise Unreadable("too_large", gettext_noop("It is too long."))
        return cls(Rules.from_dict(require(fields, "rules")), names, tuple(map(Entry.from_dict, hands)))

    def to_text(self) -> str:
        hands = [entry.to_dict() for entry in self.entries]
        return json.dumps({"rules": self.rules.to_dict(), "names": self.names, "hands": hands})

    def with_hand(self, index: int, entry: Entry | None) -> Self:
        """With that row replaced or, just past the last, added. None deletes it."""
        new = () if entry is None else (entry,)
        return replace(self, entries=(*self.entries[:index], *new, *self.entries[index + 1 :]))

    @property
    def choice(self) -> Choice:
        return Choice(self.rules)

    @property
    def sides(self) -> list[Side]:
        return [
            Side(seats[0], " + ".join(self.names[seat] for seat in seats)) for seats in self.rules.game.sides
        ]

    @property
    def state(self) -> State:
        return self._scored[0]

    @property
    def rows(self) -> list[Row]:
        return self._scored[1]

    @property
    def totals(self) -> list[int]:
        return [self.state.totals[side.seat] for side in self.sides]

    @property
    def winners(self) -> list[str]:
        return [side.name for side in self.sides if side.seat in (self.state.winners or ())]

    @property
    def ended_on_ante(self) -> bool:
        result = self.state.result
        return bool(self.winners) and (result is None or result.totals != self.state.totals)

    @property
    def takes_a_hand(self) -> bool:
        return self.state.phase is not Phase.OVER and len(self.entries) < MOST_HANDS

    @cached_property
    def _scored(self) -> tuple[State, list[Row]]:
        """A correction or a new house rule can spoil another row. That row is kept, and left out."""
        state, rows = new_match(self.rules), []
        for entry in self.entries:
            try:
                state = score_entry(state, entry)
            except IllegalMove as refusal:
                why = gettext("Not counted. %(reason)s") % {"reason": refusal.render(gettext)}
                rows.append(Row(why, [], []))
            else:
                assert state.result is not None
                rows.append(self._row(state.result))
        return state, rows

    def _row(self, result: Result) -> Row:
        game = self.rules.game
        scorers = dict(self.sides if game.shares_lines else enumerate(self.names))
        return Row(
            self._story(result),
            [
                (sum(result.points[seat] for seat in seats if seat in scorers), result.totals[seats[0]])
                for seats in game.sides
            ],
            [(name, working(result.lines[seat])) for seat, name in scorers.items() if result.lines[seat]],
        )

    def _story(self, result: Result) -> str:
        if result.ending is Ending.SHOW:
            return gettext("A show ended the match")
        if result.finisher is None:
            return gettext("Nobody finished")
        causes = [cause for line in result.lines[result.finisher] for cause in line.doubled]
        kinds = [gettext(LABELS[cause]) for cause in causes or doublings(result.finish)]
        return " · ".join([gettext("%(name)s finished") % {"name": self.names[result.finisher]}, *kinds])


def _is_name(name: str) -> bool:
    """Half of a surrogate pair, which JSON can spell, could not be written into a page."""
    return 0 < len(name) <= LONGEST_NAME and not any("\ud800" <= letter <= "\udfff" for letter in name)
