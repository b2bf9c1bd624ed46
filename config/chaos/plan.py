"""What a run is to do. Who dies when follows from the seed alone."""

from dataclasses import dataclass
from random import Random

VICTIMS = ("web1", "web2", "worker", "clocks", "beat", "redis", "postgres")
# Each of these leaves nobody able to play.
BLACKOUTS = (("postgres",), ("redis",), ("web1", "web2"))
MOST_RESUME_SECONDS = 10


@dataclass(frozen=True, slots=True)
class Episode:
    """Each victim is killed after its pause. Once the last has been dead for `seconds`, all are started."""

    pauses: dict[str, float]
    seconds: float


@dataclass(frozen=True, slots=True)
class Plan:
    seed: int
    episodes: list[Episode]
    games: list[str]
    # Staked matches that take their seats before each episode, and end soon after.
    tables_an_episode: int
    # The rounds of each tournament.
    tournaments: list[int]
    # The length of a turn, and of an absent player's hold on a seat.
    turn_seconds: int
    # A short run holds nothing against the clock, so a slow machine cannot fail it.
    is_short: bool


def full(seed: int, kills: int) -> Plan:
    """Turns are short, and the blackouts outlast them: a site that charged an outage would be caught."""
    random, turn = Random(seed), 10
    episodes = [_episode(victims, turn + 1, random) for victims in BLACKOUTS]
    waiting: list[str] = []
    while sum(len(each.pauses) for each in episodes) < kills:
        waiting = waiting or random.sample(VICTIMS, len(VICTIMS))
        count = random.choice((1, 2, 3, 4))
        victims, waiting = tuple(waiting[:count]), waiting[count:]
        episodes.append(_episode(victims, random.choice((0, random.uniform(0, 3))), random))
    random.shuffle(episodes)
    games = ["classic", "101", "classic-teams", "51", "canak", "101-rounds", "101-teams"]
    return Plan(seed, episodes, games, 3, [3, 8], turn, is_short=False)


def short(seed: int) -> Plan:
    """Each kind of process dies once."""
    random = Random(seed)
    victims = random.sample(VICTIMS[1:], len(VICTIMS) - 1)
    episodes = [_episode(tuple(victims[start : start + 3]), 0, random) for start in (0, 3)]
    return Plan(seed, episodes, ["classic"], 2, [1], 3600, is_short=True)


def _episode(victims: tuple[str, ...], seconds: float, random: Random) -> Episode:
    return Episode({victim: random.uniform(0, 0.8) for victim in victims}, seconds)
