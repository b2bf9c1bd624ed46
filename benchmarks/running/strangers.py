"""Two strangers alone in a pool, who press Play half a minute apart."""

from dataclasses import replace

from benchmarks.running.pool import Game, Pool
from tables.models.seat import Patience
from tables.running.policy import Party

APART = 30


class Strangers(Pool):
    leaving_chance = 0

    def __init__(self, game: Game, seed: int, *, waits_on: bool) -> None:
        super().__init__(game, 2, seed)
        self.waits_on, self.have_met = waits_on, False

    def _arrivals_a_second(self) -> float:
        return self.second in (1, 1 + APART)

    def _match(self) -> None:
        if self.waits_on:
            for pk, party in self.parties.items():
                if self.hands and len(self.people) > 1 and max(self.people) in party.seats:
                    self.parties[pk] = replace(party, patience=Patience.WAIT_ON)
        super()._match()

    def _deal(self, party: Party) -> None:
        self.have_met |= len(party.seats) > 1
        super()._deal(party)


def meeting_hand(game: Game, seed: int, *, waits_on: bool = False) -> int:
    """Which of the later one's hands is their first together. With `waits_on`, that one chooses to wait."""
    pool = Strangers(game, seed, waits_on=waits_on)
    while not pool.have_met:
        pool.tick()
    return pool.people[max(pool.people)].hands
