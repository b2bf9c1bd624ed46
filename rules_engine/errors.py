"""The two ways the engine says no, in words that a site can translate."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

Translate = Callable[[str], str]
_LONGEST_QUOTE = 40


def gettext_noop(text: str) -> str:
    """Mark text for the message catalogue. The engine itself translates nothing."""
    return text


class Phrase(NamedTuple):
    """Words inside a message that need translating too, such as a tile's name."""

    template: str
    params: Mapping[str, object]

    def render(self, translate: Translate) -> str:
        return translate(self.template) % {
            name: value.render(translate) if isinstance(value, Phrase) else value
            for name, value in self.params.items()
        }

    def __str__(self) -> str:
        return self.render(str)


class Refusal(ValueError):
    """`code` is for programs; `template` and `params` make the sentence for people."""

    def __init__(self, code: str, template: str, /, **params: object) -> None:
        super().__init__(code, template)
        self.code = code
        self.template = template
        self.params = params

    def render(self, translate: Translate) -> str:
        return Phrase(self.template, self.params).render(translate)

    def __str__(self) -> str:
        return self.render(str)


class Unreadable(Refusal):
    """The input is not a tile, a move, a deal or a record at all."""


class IllegalMove(Refusal):
    """The input was understood, and the rules forbid it."""


def quote(value: object) -> str:
    """Somebody's input, made safe for a one-line message: short, with control characters escaped."""
    if isinstance(value, str):
        return repr(value if len(value) <= _LONGEST_QUOTE else value[:_LONGEST_QUOTE] + "...")
    if value is None:
        return "null"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return "..." if isinstance(value, int) and abs(value) >= 10**_LONGEST_QUOTE else str(value)
    return "{...}" if isinstance(value, Mapping) else "[...]"
