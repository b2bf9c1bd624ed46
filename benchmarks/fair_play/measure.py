"""Running the site's detector after every simulated match, and counting whom it flags."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import combinations

from benchmarks.fair_play.population import SHARED_MATCHES, Party
from tables.fairplay.conduct import Conduct
from tables.fairplay.findings import Sign
from tables.fairplay.signs import MOST_MATCHES, Pair, examine


class Group(StrEnum):
    STRANGERS = "Honest strangers"
    FRIENDS = "Honest friends, declared"
    COMPANIONS = "Honest friends, undeclared"
    BYSTANDERS = "An honest player and a cheat"
    CHEATS = "Cheats who are not in league"
    PLANTED = "Planted"


@dataclass
class Outcome:
    """Two people who met. `flagged_after` has the matches that they had shared when each sign showed."""

    group: Group
    party: Party | None
    shared: int = 0
    flagged_after: dict[Sign, int] = field(default_factory=dict)

    def first_flag(self, signs: Iterable[Sign]) -> int | None:
        """For a planted pair, a flag that comes after `SHARED_MATCHES` is too late to count."""
        first = min((self.flagged_after[sign] for sign in signs if sign in self.flagged_after), default=None)
        return None if self.group is Group.PLANTED and first and first > SHARED_MATCHES else first


def outcomes(parties: list[Party], matches: Iterable[list[Conduct]]) -> Iterator[Outcome]:
    party_of = {person.id: party for party in parties for person in party.people}
    histories: dict[int, list[Conduct]] = defaultdict(list)
    found: dict[tuple[int, int], Outcome] = {}
    for conducts in matches:
        present = {each.player: each for each in conducts if each.player}
        for player, conduct in present.items():
            histories[player] = [*histories[player], conduct][-MOST_MATCHES:]
        for one, other in combinations(sorted(present), 2):
            outcome = found.setdefault((one, other), _outcome(party_of[one], party_of[other]))
            outcome.shared += 1
            are_friends = outcome.party is not None and outcome.party.are_friends
            for finding in examine(Pair(one, other, histories[one], histories[other], are_friends)):
                outcome.flagged_after.setdefault(finding.sign, outcome.shared)
    return iter(found.values())


def _outcome(one: Party, other: Party) -> Outcome:
    if one is not other:
        cheats = (one.trick is not None) + (other.trick is not None)
        return Outcome((Group.STRANGERS, Group.BYSTANDERS, Group.CHEATS)[cheats], None)
    if one.trick:
        return Outcome(Group.PLANTED, one)
    return Outcome(Group.FRIENDS if one.are_friends else Group.COMPANIONS, one)
