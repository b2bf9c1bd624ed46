"""One pool, second by second. People and hands are simulated; who sits where, and when, is the site's."""

import math
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random

from rules_engine import Rules, play_match
from tables.models.seat import SEATS
from tables.play.gathering import next_number
from tables.running import estimate, policy, pools
from tables.running.policy import Hand, Party
from tables.timing import Timing

SPANS = Timing()
START = datetime(2026, 1, 1, tzinfo=UTC)
SAMPLED_HANDS = 60
HANDS_A_STAY = 6
# The share of those who go that say so. The others' places are kept in vain.
SAY_GOODBYE = 0.7
# In seconds: a person's mean turn, a bot's, the reading of the scores, and the sending of a salt.
TURN = (5, 12)
BOTS_TURN = 2.4
READING = (3, 15)
SALT = 1
# A pool of two never has more. When one goes, the next comes after this many seconds, on average.
REPLACED_AFTER = 60
WARM_UP = 1800


@dataclass(frozen=True)
class Game:
    preset: str
    stock: int
    # The draws and the turns of each sampled hand.
    lengths: list[tuple[int, int]]

    @classmethod
    def played_by_bots(cls, preset: str, seed: int) -> "Game":
        rules = Rules.from_dict({"preset": preset, "hands": 1})
        deals = range(seed * SAMPLED_HANDS, (seed + 1) * SAMPLED_HANDS)
        hands = [play_match(rules, ["medium"] * SEATS, str(n))[0]["hands"][0] for n in deals]
        moves = [[move["move"] for move in hand["moves"]] for hand in hands]
        return cls(
            preset, len(hands[0]["stock"]), [(each.count("draw"), each.count("discard")) for each in moves]
        )


@dataclass
class Figures:
    had_company: list[bool] = field(default_factory=list)
    first_waits: list[float] = field(default_factory=list)
    later_waits: list[float] = field(default_factory=list)
    fewest_tables: int = 0
    tables_used: int = 0


@dataclass
class Person:
    turn: float
    asked_at: int
    hands: int = 0


@dataclass
class Playing:
    """A hand, from its deal until its people have asked for the next or their places have lapsed."""

    id: str
    seats: dict[int, int]
    began: int
    ends: int
    draws: int
    # When each who stays will ask for the next hand, and those who go without a word.
    asks_at: dict[int, int]
    silent: set[int]
    has_next: bool = False

    @property
    def awaited(self) -> dict[int, int]:
        return {user: next_number(self.seats[user]) for user in (*self.asks_at, *self.silent)}


class Pool:
    leaving_chance = 1 / HANDS_A_STAY

    def __init__(self, game: Game, size: int, seed: int) -> None:
        self.game, self.size, self.dice, self.ids = game, size, Random(seed), count()
        self.people: dict[int, Person] = {}
        self.parties: dict[str, Party] = {}
        self.hands: dict[str, Playing] = {}
        self.seen, self.second = Figures(), 0

    @property
    def now(self) -> datetime:
        return _time(self.second)

    def tick(self) -> None:
        self.second += 1
        if self.dice.random() < self._arrivals_a_second():
            self._arrive()
        for hand in [hand for hand in self.hands.values() if hand.ends <= self.second]:
            self._regroup(hand)
        if self.parties:
            self._match()
        in_play = [len(hand.seats) for hand in self.hands.values() if self.second < hand.ends]
        self.seen.tables_used += len(in_play)
        self.seen.fewest_tables += math.ceil(sum(in_play) / SEATS)

    def _arrivals_a_second(self) -> float:
        if self.size == 2:
            return (self.size - len(self.people)) / REPLACED_AFTER
        turns = sum(turns for _draws, turns in self.game.lengths) / len(self.game.lengths)
        return self.size / (HANDS_A_STAY * (turns * sum(TURN) / 2 + SPANS.regroup.total_seconds()))

    def _arrive(self) -> None:
        user = next(self.ids)
        self.people[user] = Person(self.dice.uniform(*TURN), self.second)
        seats = {user: self.dice.randrange(SEATS)}
        self.parties[str(user)] = Party(id=str(user), seats=seats, since=self.now, is_new=True)

    def _regroup(self, hand: Playing) -> None:
        if self.second == hand.ends:
            for user in hand.seats.keys() - hand.asks_at.keys():
                del self.people[user]
        lapses_at = _time(hand.ends) + SPANS.regroup
        if not hand.has_next and self.second in hand.asks_at.values():
            hand.has_next = True
            self.parties[hand.id] = Party(
                id=hand.id, seats=hand.awaited, since=self.now, kept_until=lapses_at, previous=hand.id
            )
        is_complete = not hand.silent and self.second >= max(hand.asks_at.values(), default=0)
        if is_complete or self.now >= lapses_at:
            del self.hands[hand.id]
            for user, asked_at in hand.asks_at.items():
                self.people[user].asked_at = asked_at
            if party := self.parties.get(hand.id):
                seats = {user: number for user, number in party.seats.items() if user not in hand.silent}
                self.parties[hand.id] = replace(party, seats=seats, kept_until=None)

    def _match(self) -> None:
        for guest, host, both in policy.merges(
            [party for party in self.parties.values() if party.free], SPANS
        ):
            del self.parties[guest.id]
            self.parties[host.id] = both
        is_looking = any(party.free and party.kept_until is None for party in self.parties.values())
        hands = self._with_room() if is_looking else []
        for pk, verdict in policy.verdicts(list(self.parties.values()), hands, self.now, SPANS).items():
            if verdict.deal_at is not None and verdict.deal_at <= self.now:
                self._deal(self.parties.pop(pk))
            else:
                watch = verdict.watch if verdict.reason == "hand" else None
                self.parties[pk] = replace(self.parties[pk], watch=watch)

    def _with_room(self) -> list[Hand]:
        """Those who will go say so only at the end, so until then the matchmaker counts on them."""
        found = []
        for hand in self.hands.values():
            seats = hand.awaited if hand.ends <= self.second else hand.seats
            if not hand.has_next and 0 < len(seats) < SEATS and len(found) < pools.MOST_HANDS:
                found.append(Hand(id=hand.id, seats=seats, ends_at=self._expected_end(hand)))
        return found

    def _expected_end(self, hand: Playing) -> datetime:
        if hand.ends <= self.second:
            return _time(hand.ends)
        elapsed = self.second - hand.began
        stock = self.game.stock - hand.draws * elapsed // (hand.ends - hand.began)
        return self.now + estimate.time_left(timedelta(seconds=elapsed), self.game.stock, stock)

    def _deal(self, party: Party) -> None:
        at_full_tables = sum(SEATS for hand in self.hands.values() if self._is_full(hand))
        at_full_tables += sum(SEATS for other in self.parties.values() if not other.free)
        was_to_be_had = len(party.seats) > 1 or len(self.people) - at_full_tables > 1
        for person in map(self.people.__getitem__, party.seats):
            waits = self.seen.later_waits if person.hands else self.seen.first_waits
            waits.append(self.second + SALT - person.asked_at)
            if person.hands and was_to_be_had:
                self.seen.had_company.append(len(party.seats) > 1)
            person.hands += 1
        draws, turns = self.dice.choice(self.game.lengths)
        lap = sum(self.people[user].turn for user in party.seats) + BOTS_TURN * len(party.free)
        ends = self.second + SALT + math.ceil(turns * lap / SEATS * self.dice.uniform(0.85, 1.15))
        going = [user for user in party.seats if self.dice.random() < self.leaving_chance]
        asks_at = {user: ends + self.dice.randint(*READING) for user in party.seats if user not in going}
        silent = {user for user in going if self.dice.random() > SAY_GOODBYE}
        pk = str(next(self.ids))
        self.hands[pk] = Playing(pk, dict(party.seats), self.second, ends, draws, asks_at, silent)

    def _is_full(self, hand: Playing) -> bool:
        return not hand.has_next and len(hand.seats if self.second < hand.ends else hand.asks_at) == SEATS


def simulate(game: Game, size: int, hours: float, seed: int) -> Figures:
    pool = Pool(game, size, seed)
    for second in range(WARM_UP + round(hours * 3600)):
        if second == WARM_UP:
            pool.seen = Figures()
        pool.tick()
    return pool.seen


def _time(second: int) -> datetime:
    return START + timedelta(seconds=second)
