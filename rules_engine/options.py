"""A table option, and how a game reads those of one table."""

from typing import NamedTuple, Protocol

from .errors import gettext_noop
from .fields import as_between, as_flag, as_whole, malformed


class Option(NamedTuple):
    """A switch if its default is a bool. Else a number: the default, or one from `low` to `high`.

    `needs` names the switch without which it does nothing.
    """

    default: int
    low: int = 0
    high: int = 1
    offered: tuple[int, ...] = ()
    needs: str | None = None
    is_house_rule: bool = False

    def allows(self, number: int) -> bool:
        return number == self.default or self.low <= number <= self.high

    def read(self, value: object, name: str) -> int:
        if isinstance(self.default, bool):
            return as_flag(value, name)
        if self.low <= self.default:
            return as_between(value, name, self.low, self.high)
        if not self.allows(number := as_whole(value, name)):
            raise malformed(
                gettext_noop("“%(key)s” must be %(off)s, which is off, or from %(low)s to %(high)s."),
                key=name,
                off=self.default,
                low=self.low,
                high=self.high,
            )
        return number


class Options(Protocol):
    """The value of each option at a table, by its name."""

    def __getitem__(self, option: str, /) -> int: ...

    def get(self, option: str, /) -> int:
        """0 for an option that the game does not have."""

    def side_of(self, seat: int, /) -> tuple[int, ...]:
        """The seat and its partner, if it has one."""
