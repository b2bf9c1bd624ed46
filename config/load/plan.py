"""What a load test is to do, and the seats that its site has made for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

STAGES = ("mixed", "first", "last", "end")


class LoadError(Exception):
    """The test could not be carried out; the message says why."""


@dataclass(frozen=True, slots=True)
class Plan:
    tables: int
    # Seconds between one table's moves.
    pace: float = 4
    # How far the matches have got: anywhere, in the first or the last hand, or one move from the end.
    stage: str = "mixed"
    # A level makes each table one player and three bots.
    bots: str | None = None
    # More tables, whose players let every turn run out.
    idle_tables: int = 0
    seed: int = 0

    @property
    def players_a_table(self) -> int:
        return 1 if self.bots else 4

    @property
    def sockets(self) -> int:
        return self.tables * self.players_a_table + self.idle_tables * 4


class Party(NamedTuple):
    """A table, and the `Cookie` header of each member who sits at it."""

    table: str
    cookies: list[str]
    idle: bool = False
    # The match's next moves, if they were worked out beforehand. It spares the clients the thinking.
    script: Sequence[dict[str, object]] = ()


class Acknowledged(NamedTuple):
    table: str
    seat: int
    id: str
    move: dict[str, object]
