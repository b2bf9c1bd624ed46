"""Which of a member's results count in their week, and for how much."""

from collections.abc import Iterable
from typing import NamedTuple

from leagues.divisions import COUNTED_MATCHES
from leagues.models import Result
from tables import kinds

HANDS_A_MATCH = kinds.RUNNING.to_a_match


class Counted(NamedTuple):
    """`weight` is in hands."""

    result: Result
    weight: int
    sp: int


def count(results: Iterable[Result]) -> list[Counted]:
    """The first of a week. A match that only partly fits in what hands have left counts for that part."""
    counted, room = [], COUNTED_MATCHES * HANDS_A_MATCH
    for result in results:
        whole = 1 if result.is_hand else HANDS_A_MATCH
        if weight := min(whole, room):
            counted.append(Counted(result, weight, result.sp * weight // whole))
            room -= weight
    return counted


def matches_in(counted: Iterable[Counted]) -> float:
    return sum(each.weight for each in counted) / HANDS_A_MATCH
