"""What was chosen for a table: its rules and its clock."""

from dataclasses import dataclass
from typing import Any, Protocol, Self
from urllib.parse import urlencode

from django.utils.translation import gettext

from rules_engine import Rules
from tables.choosing import words
from tables.choosing.words import Wording


class Ruled(Protocol):
    """A row that stores a choice: a table, an event or a rule set."""

    @property
    def rules(self) -> Any: ...

    @property
    def turn_seconds(self) -> int | None: ...


def as_answer(value: int) -> str:
    """An option's value as a form sends it."""
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


@dataclass(frozen=True, slots=True)
class Choice:
    """With no `turn_seconds`, a turn is as long as the site's usual one."""

    rules: Rules
    turn_seconds: int | None = None

    @classmethod
    def of(cls, row: Ruled) -> Self:
        return cls(Rules.from_dict(row.rules), row.turn_seconds)

    @property
    def columns(self) -> dict[str, Any]:
        """As a `Ruled` row stores it."""
        return {"rules": self.rules.to_dict(), "turn_seconds": self.turn_seconds}

    @property
    def title(self) -> str:
        return gettext(self.rules.game.title)

    @property
    def differences(self) -> list[Wording]:
        """All that differs from the game as it is usually played."""
        changed = dict(self.rules.changes)
        found = [words.said(name, changed[name]) for name in words.in_order(list(changed))]
        return found + ([words.said_of_clock(self.turn_seconds)] if self.turn_seconds else [])

    @property
    def words(self) -> list[str]:
        return [str(each.label) for each in self.differences]

    @property
    def answers(self) -> dict[str, str]:
        """What would be sent to a `RulesForm` to choose this."""
        answers = {"preset": self.rules.preset} | {
            name: as_answer(value) for name, value in self.rules.changes
        }
        return answers | ({"clock": str(self.turn_seconds)} if self.turn_seconds else {})

    @property
    def query(self) -> str:
        return urlencode(self.answers)
