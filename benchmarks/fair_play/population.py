"""Who is on the simulated site, and who sits with whom on each evening."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, cycle
from random import Random

from benchmarks.fair_play.players import OCCASIONAL, Style, Trick
from rules_engine import PRESETS

EVENINGS = 24
SHARED_MATCHES = 20
LONERS_A_GAME = 20
CIRCLES_A_GAME = (2, 2, 2, 2, 3, 4)
DUMPING = (Trick.WRECK, Trick.HOLD_BACK, Trick.LEAVE)
SEATS = 4


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    style: Style


@dataclass(frozen=True, slots=True)
class Party:
    """People who sit down together on some evenings. If there is a `trick`, the first helps the second."""

    people: tuple[Person, ...]
    preset: str
    evenings: frozenset[int] = frozenset()
    are_friends: bool = False
    trick: Trick | None = None
    is_blatant: bool = False


@dataclass(frozen=True, slots=True)
class Sitting:
    """`cheats` are the parties that work their trick in this match."""

    name: str
    evening: int
    preset: str
    people: tuple[Person | None, ...]
    crowd: int
    cheats: tuple[Party, ...]


def populate(seed: int) -> list[Party]:
    random, ids = Random(f"people {seed}"), count(1)
    occasional_dumping = cycle(DUMPING)

    def party(
        preset: str, size: int, together: int, trick: Trick | None = None, is_blatant: bool = False
    ) -> Party:
        people = tuple(Person(next(ids), Style.drawn(random)) for _ in range(size))
        evenings = frozenset(random.sample(range(EVENINGS), together))
        # Cheats have as much reason as anybody to be friends on the site.
        return Party(people, preset, evenings, size > 1 and random.random() < 0.75, trick, is_blatant)

    parties = []
    for preset in PRESETS:
        parties += [party(preset, 1, 0) for _ in range(LONERS_A_GAME)]
        parties += [party(preset, size, random.randint(EVENINGS // 3, EVENINGS)) for size in CIRCLES_A_GAME]
        for trick in (Trick.FEED, Trick.FEED, *DUMPING) * 2:
            parties.append(party(preset, 2, SHARED_MATCHES, trick, is_blatant=True))
        for trick in (Trick.FEED, next(occasional_dumping)):
            parties.append(party(preset, 2, SHARED_MATCHES, trick))
    return parties


def sittings(parties: list[Party], seed: int) -> Iterator[Sitting]:
    """Everybody plays one match an evening. As on the site, seats are drawn by lot and bots fill up."""
    random = Random(f"tables {seed}")
    for evening in range(EVENINGS):
        for preset in PRESETS:
            present = [party for party in parties if party.preset == preset]
            crowd = sum(len(party.people) for party in present)
            for number, people in enumerate(_tables(present, evening, random)):
                seated = random.sample([*people, *[None] * (SEATS - len(people))], SEATS)
                cheats = tuple(
                    party
                    for party in present
                    if party.trick
                    and evening in party.evenings
                    and party.people[0] in people
                    and (party.is_blatant or party.trick is Trick.FEED or random.random() < OCCASIONAL)
                )
                yield Sitting(
                    f"{seed}/{evening}/{preset}/{number}", evening, preset, tuple(seated), crowd, cheats
                )


def _tables(parties: list[Party], evening: int, random: Random) -> list[list[Person]]:
    arrivals: list[tuple[Person, ...]] = []
    for party in parties:
        arrivals += [party.people] if evening in party.evenings else [(each,) for each in party.people]
    random.shuffle(arrivals)
    tables: list[list[Person]] = []
    for people in arrivals:
        table = next((table for table in tables if len(table) + len(people) <= SEATS), None)
        if table is None:
            tables.append(list(people))
        else:
            table += people
    return tables
