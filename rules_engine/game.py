"""What a game decides for itself. The moves are shared, and ask the game at each point of difference."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from .fields import as_between, as_flag
from .moves import SEATS
from .rack import Finish
from .scoring import Line, Lines, Reason, doublings
from .state import Bar, Hand, Opening, State
from .tiles import Tiles

if TYPE_CHECKING:
    from .rules import Rules

MOST_HANDS = 40


class Option(NamedTuple):
    """A table option: a switch if its default is a bool, else a number from `low` to `high`."""

    default: int
    low: int = 0
    high: int = 1
    offered: tuple[int, ...] = ()

    def read(self, value: object, name: str) -> int:
        if isinstance(self.default, bool):
            return as_flag(value, name)
        return as_between(value, name, self.low, self.high)


UNLIMITED_HANDS = Option(MOST_HANDS, 1, MOST_HANDS)
ROUNDS = Option(5, 1, MOST_HANDS, (3, 5, 7, 9, 11))


class ClosedFinish(NamedTuple):
    """What counts in a finish straight from the rack."""

    wrap: bool
    pairs: bool


class Game(ABC):
    name: ClassVar[str]
    title: ClassVar[str]
    family: ClassVar[str]
    position: ClassVar[int]
    options: ClassVar[Mapping[str, Option]]
    is_open: ClassVar[bool]
    lowest_wins: ClassVar[bool]
    teams: ClassVar[bool] = False
    has_bowl: ClassVar[bool] = False
    rack_size: ClassVar[int] = 14
    must_use_taken: ClassVar[bool] = False
    discard_penalty: ClassVar[int] = 0
    # Where this is 0, an opening that falls short is refused instead.
    short_opening_penalty: ClassVar[int] = 0

    def starting_total(self, rules: Rules) -> int:
        return 0

    def before_deal(self, state: State) -> State:
        return state

    def closed_finish(self, rules: Rules) -> ClosedFinish | None:
        """None if a hand cannot be finished from the rack."""
        return None

    def bar(self, rules: Rules, opened: tuple[Opening | None, ...]) -> Bar | None:
        """None if nothing is laid on the table."""
        return None

    def allows_show(self, rules: Rules) -> bool:
        return False

    def score_show(self, state: State, seat: int) -> State:
        return state

    @abstractmethod
    def score_hand(self, state: State, finish: Finish | None) -> State:
        """Score the end of a hand. The finisher, if there is one, is the seat to move."""

    def counted_tiles(self, hand: Hand, seat: int, finish: Finish | None) -> Tiles | None:
        """The tiles that count against a seat other than the finisher, and so are shown to all."""
        return None

    def is_decided(self, state: State) -> bool:
        """Whether the totals end the match, once the hand is over."""
        return False

    def stops_at_once(self, state: State) -> bool:
        """Whether the totals end the match on the spot, after an ante or a show."""
        return False


class ClosedGame(Game):
    """Nothing is laid before the finish, and the totals count down."""

    family = "okey"
    is_open = False
    lowest_wins = False
    options: ClassVar[Mapping[str, Option]] = {
        "start": Option(20, 1, 99, (20, 30, 40, 50)),
        "finish_points": Option(2, 1, 10),
        "show_points": Option(1, 0, 5),
        "pairs": Option(True),
        "wrap": Option(True),
        "hands": UNLIMITED_HANDS,
    }

    def starting_total(self, rules: Rules) -> int:
        return rules["start"]

    def closed_finish(self, rules: Rules) -> ClosedFinish:
        return ClosedFinish(bool(rules["wrap"]), bool(rules["pairs"]))

    def allows_show(self, rules: Rules) -> bool:
        return rules["show_points"] > 0

    def opponents(self, seat: int) -> list[int]:
        return [other for other in SEATS if other != seat]

    def score_show(self, state: State, seat: int) -> State:
        return self._charge_opponents(state, seat, Line(Reason.SHOW, -state.rules["show_points"]))

    def score_hand(self, state: State, finish: Finish | None) -> State:
        if finish is None:
            return state
        line = Line(Reason.FINISH, -state.rules["finish_points"], doublings(finish))
        return self._charge_opponents(state, state.hand.turn.seat, line)

    def is_decided(self, state: State) -> bool:
        return min(state.totals) <= 0

    def _charge_opponents(self, state: State, seat: int, line: Line) -> State:
        for opponent in self.opponents(seat):
            state = state.scored(opponent, line)
        return state


class OpenGame(Game):
    """Melds are laid on the table, and what is left on a rack counts against it."""

    is_open = True
    lowest_wins = True
    first_bar: ClassVar[Bar]

    def bar(self, rules: Rules, opened: tuple[Opening | None, ...]) -> Bar:
        points, pairs = self.first_bar
        if rules["rising"]:
            for opening in filter(None, opened):
                if opening.is_pairs:
                    pairs = max(pairs, opening.value + 1)
                else:
                    points = max(points, opening.value + 1)
        return Bar(points, pairs)

    def score_hand(self, state: State, finish: Finish | None) -> State:
        hand = state.hand
        for seat in SEATS:
            if finish and seat == hand.turn.seat:
                state = state.scored(seat, *self.finisher_lines(finish))
            else:
                state = state.scored(seat, *self.rack_lines(hand, seat, finish))
        return state

    @abstractmethod
    def finisher_lines(self, finish: Finish) -> Lines:
        """What the finisher scores."""

    @abstractmethod
    def rack_lines(self, hand: Hand, seat: int, finish: Finish | None) -> Lines:
        """What a seat that did not finish scores."""
