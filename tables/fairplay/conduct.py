"""What one person did in one finished match: all that the detector remembers of it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

# A match is thrown if this many turns were wasted, and they are this share of those that could have been.
FEWEST_WASTED = 4
WASTED_SHARE = 0.2


class Moment(NamedTuple):
    """A move, numbered from 0 as in the record."""

    hand: int
    move: int


class Choice(NamedTuple):
    """A discard made from `among` like tiles, of which the next seat needed some but not all."""

    at: Moment
    tile: str
    among: int
    needed: int
    fed: bool


class Chance(NamedTuple):
    """A hand that the seat could have finished, and the seat that did finish it."""

    at: Moment
    finisher: int | None


@dataclass(frozen=True, slots=True)
class Play:
    """A seat's own moves. `wasted` are the turns that harmed its rack, of the `turns` that could have."""

    choices: tuple[Choice, ...] = ()
    chances: tuple[Chance, ...] = ()
    wasted: tuple[Moment, ...] = ()
    turns: int = 0


@dataclass(frozen=True, slots=True)
class Match:
    """`players` has None for a bot. `crowd` is how many people began this game and tier around then."""

    table: str
    preset: str
    tier: str
    stake: int
    started_at: datetime
    ended_at: datetime
    players: tuple[int | None, ...]
    teams: bool
    winners: tuple[int, ...]
    paid: tuple[int, ...]
    crowd: int
    # So many like it weigh as much as one whole match.
    to_a_match: int = 1


@dataclass(frozen=True, slots=True)
class Conduct:
    match: Match
    seat: int
    play: Play
    walked_out: bool = False

    @property
    def player(self) -> int | None:
        return self.match.players[self.seat]

    @property
    def next_player(self) -> int | None:
        players = self.match.players
        return players[(self.seat + 1) % len(players)]

    @property
    def was_paid(self) -> bool:
        return self.seat in self.match.paid

    @property
    def threw_match(self) -> bool:
        wasted = len(self.play.wasted)
        return self.walked_out or wasted >= max(FEWEST_WASTED, WASTED_SHARE * self.play.turns)

    def side_of(self, seat: int) -> set[int]:
        """A seat, with its partner if it has one."""
        return {seat, (seat + 2) % len(self.match.players)} if self.match.teams else {seat}

    def opposes(self, player: int) -> bool:
        players = self.match.players
        return player in players and players.index(player) not in self.side_of(self.seat)


def as_matches(history: Iterable[Conduct]) -> Iterator[list[Conduct]]:
    """Each whole match alone, and single hands in as many as weigh one."""
    hands = []
    for conduct in history:
        if conduct.match.to_a_match == 1:
            yield [conduct]
            continue
        hands.append(conduct)
        if len(hands) == conduct.match.to_a_match:
            yield hands
            hands = []
    if hands:
        yield hands
