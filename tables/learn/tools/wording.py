"""A hand's score in words, with its multipliers spelled out."""

from collections.abc import Mapping

from django.utils.translation import gettext

from rules_engine.errors import gettext_noop
from rules_engine.scoring import LABELS, Doubling, Line, Lines, Reason

# A scorekeeper counts both kinds of bad discard as one.
_LABELS = LABELS | {Reason.PLAYABLE_DISCARD: gettext_noop("Discard penalty")}


def working(lines: Lines, labels: Mapping[Reason | Doubling, str] = _LABELS) -> list[str]:
    """Such as “Tiles left: 14 × 2 (okey finish)”."""
    return [f"{gettext(labels[line.reason])}: {_sum(line)}" for line in lines]


def _sum(line: Line) -> str:
    base = str(line.base).replace("-", "−")
    return " ".join([base, *(f"× 2 ({gettext(LABELS[cause])})" for cause in line.doubled)])
