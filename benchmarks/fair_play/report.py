"""The outcomes as Markdown tables."""

from collections.abc import Iterator, Sequence
from math import sqrt
from statistics import median

from benchmarks.fair_play.measure import Group, Outcome
from benchmarks.fair_play.players import Trick
from rules_engine import PRESETS
from tables.fairplay.findings import Sign

PLAY = (Sign.FEEDING, Sign.FINISHES, Sign.CHIPS)
HONEST = (Group.STRANGERS, Group.FRIENDS, Group.COMPANIONS)
MOST_HONEST_FLAGGED = 0.01
FEWEST_BLATANT_CAUGHT = 0.9
Z = 1.96


def lines(outcomes: Sequence[Outcome]) -> Iterator[str]:
    yield "| Pairs | Number | Flagged | 95% interval | Flagged for play or chips | Median matches to a flag |"
    yield "|---|---|---|---|---|---|"
    for is_blatant, name in ((True, "Blatant"), (False, "Occasional")):
        planted = _planted(outcomes, is_blatant)
        yield _row(f"**{name}, all**", planted)
        for trick in Trick:
            yield _row(
                f"{name}: {trick}", [each for each in planted if each.party and each.party.trick is trick]
            )
    for preset in PRESETS:
        in_game = [each for each in _planted(outcomes, True) if each.party and each.party.preset == preset]
        yield _row(f"Blatant in `{preset}`", in_game)
    yield _row("**Honest, all**", [each for each in outcomes if each.group in HONEST])
    for group in (*HONEST, Group.BYSTANDERS):
        yield _row(group, [each for each in outcomes if each.group is group])


def meets_targets(outcomes: Sequence[Outcome]) -> bool:
    blatant, honest = _planted(outcomes, True), [each for each in outcomes if each.group in HONEST]
    catches_enough = len(_flags(blatant, tuple(Sign))) >= FEWEST_BLATANT_CAUGHT * len(blatant)
    return catches_enough and len(_flags(honest, tuple(Sign))) < MOST_HONEST_FLAGGED * len(honest)


def _planted(outcomes: Sequence[Outcome], is_blatant: bool) -> list[Outcome]:
    return [
        each for each in outcomes if each.party and each.party.trick and each.party.is_blatant == is_blatant
    ]


def _flags(outcomes: Sequence[Outcome], signs: Sequence[Sign]) -> list[int]:
    return [first for each in outcomes if (first := each.first_flag(signs))]


def _row(name: str, outcomes: Sequence[Outcome]) -> str:
    flags, total = _flags(outcomes, tuple(Sign)), len(outcomes)
    low, high = _wilson(len(flags), total)
    cells = (
        name,
        f"{total:,}",
        f"{len(flags)} ({len(flags) / max(total, 1):.1%})",
        f"{low:.1%} to {high:.1%}",
        str(len(_flags(outcomes, PLAY))),
        f"{median(flags):g}" if flags else "",
    )
    return f"| {' | '.join(cells)} |"


def _wilson(hits: int, total: int) -> tuple[float, float]:
    spread = Z * sqrt(hits * (total - hits) / max(total, 1) + Z**2 / 4)
    middle, scale = hits + Z**2 / 2, total + Z**2
    return max((middle - spread) / scale, 0), (middle + spread) / scale
