"""What a game decides for itself. The moves are shared, and ask the game at each point of difference."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from .house_rules import OF_CLOSED_GAMES, colour_doublings
from .moves import SEATS
from .options import Option, Options
from .rack import Finish
from .scoring import Line, Lines, Reason, Scores, doublings
from .state import Bar, Hand, Opening
from .tiles import Tiles

MOST_HANDS = 40
_ALONE = tuple((seat,) for seat in SEATS)
_IN_TEAMS = ((0, 2), (1, 3))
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
    # Facing seats are partners, and both show the one total that they share.
    teams: ClassVar[bool] = False
    # Whether a team scores as one, each line standing under both partners, or adds up its seats' own lines.
    shares_lines: ClassVar[bool]
    # Whether one hand makes a fair match by itself, so that a running table can offer the game.
    runs: ClassVar[bool] = True
    has_bowl: ClassVar[bool] = False
    antes: ClassVar[Scores] = ()
    # Whether an ante or a show can end the match, with no hand played out.
    stops_at_once: ClassVar[bool] = False
    rack_size: ClassVar[int] = 14
    must_use_taken: ClassVar[bool] = False
    discard_penalty: ClassVar[int] = 0
    # Where this is 0, an opening that falls short is refused instead.
    short_opening_penalty: ClassVar[int] = 0

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats behind each total."""
        return _IN_TEAMS if self.teams else _ALONE

    def side_of(self, seat: int) -> tuple[int, ...]:
        return self.sides[seat % len(self.sides)]

    def starting_total(self, rules: Options) -> int:
        return 0

    def closed_finish(self, rules: Options) -> ClosedFinish | None:
        """None if a hand cannot be finished from the rack."""
        return None

    def bar(self, rules: Options, opened: tuple[Opening | None, ...], seat: int = 0) -> Bar | None:
        """What this seat needs to open. None if nothing is laid on the table."""
        return None

    def allows_show(self, rules: Options) -> bool:
        return False

    def score_show(self, rules: Options, hand: Hand, bowl: int) -> Scores:
        """Score a show by the seat to move."""
        return ()

    @abstractmethod
    def score_hand(self, rules: Options, hand: Hand, finish: Finish | None, bowl: int) -> Scores:
        """Score the end of a hand. The finisher, if there is one, is the seat to move."""

    def counted_tiles(self, hand: Hand, seat: int, finish: Finish | None) -> Tiles | None:
        """The tiles that count against a seat other than the finisher, and so are shown to all."""
        return None

    def is_decided(self, rules: Options, totals: tuple[int, ...]) -> bool:
        """Whether the totals end the match, once the hand is over."""
        return False


class ClosedGame(Game):
    """Nothing is laid before the finish, and the totals count down."""

    family = "okey"
    is_open = False
    lowest_wins = False
    shares_lines = True
    options: ClassVar[Mapping[str, Option]] = {
        "start": Option(20, 1, 99, (20, 30, 40, 50)),
        "finish_points": Option(2, 1, 10),
        "show_points": Option(1, 0, 5),
        "pairs": Option(True),
        "wrap": Option(True),
        "hands": UNLIMITED_HANDS,
        **OF_CLOSED_GAMES,
    }

    def starting_total(self, rules: Options) -> int:
        return rules["start"]

    def closed_finish(self, rules: Options) -> ClosedFinish:
        return ClosedFinish(bool(rules["wrap"]), bool(rules["pairs"]))

    def allows_show(self, rules: Options) -> bool:
        return rules["show_points"] > 0

    def score_show(self, rules: Options, hand: Hand, bowl: int) -> Scores:
        return self._against(rules, hand, Line(Reason.SHOW, -rules["show_points"]))

    def score_hand(self, rules: Options, hand: Hand, finish: Finish | None, bowl: int) -> Scores:
        if finish is None:
            return ()
        return self._against(rules, hand, Line(Reason.FINISH, -rules["finish_points"], doublings(finish)))

    def is_decided(self, rules: Options, totals: tuple[int, ...]) -> bool:
        return min(totals) <= 0

    def _against(self, rules: Options, hand: Hand, line: Line) -> Scores:
        """Once for each side but that of the seat to move."""
        line = line._replace(doubled=line.doubled + colour_doublings(rules, hand.indicator))
        return [(side[0], line) for side in self.sides if hand.turn.seat not in side]


class OpenGame(Game):
    """Melds are laid on the table, and what is left on a rack counts against it."""

    is_open = True
    lowest_wins = True
    shares_lines = False
    first_bar: ClassVar[Bar]

    def bar(self, rules: Options, opened: tuple[Opening | None, ...], seat: int = 0) -> Bar:
        points, pairs = self.first_bar
        if rules["rising"]:
            for opener, opening in enumerate(opened):
                if opening is None or not self.raises_bar(rules, opener, seat):
                    continue
                if opening.is_pairs:
                    pairs = max(pairs, opening.value + 1)
                else:
                    points = max(points, opening.value + 1)
        return Bar(points, pairs)

    def raises_bar(self, rules: Options, opener: int, seat: int) -> bool:
        """Whether a seat must beat this one's opening, where the bar rises."""
        return True

    def score_hand(self, rules: Options, hand: Hand, finish: Finish | None, bowl: int) -> Scores:
        lines = [
            self.finisher_lines(finish)
            if finish and seat == hand.turn.seat
            else self.rack_lines(hand, seat, finish)
            for seat in SEATS
        ]
        return [(seat, line) for seat in SEATS for line in lines[seat]]

    @abstractmethod
    def finisher_lines(self, finish: Finish) -> Lines:
        """What the finisher scores."""

    @abstractmethod
    def rack_lines(self, hand: Hand, seat: int, finish: Finish | None) -> Lines:
        """What a seat that did not finish scores."""
