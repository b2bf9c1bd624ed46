"""A line chart, laid out here and drawn by templates/economy/chart.html.

Positions are percentages, so the drawing stretches to any width while its labels keep their size.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import count

_MOST_STEPS = 4


@dataclass(frozen=True, slots=True)
class Point:
    at: datetime
    value: int


@dataclass(frozen=True, slots=True)
class Mark:
    value: int
    y: str


@dataclass(frozen=True, slots=True)
class Chart:
    line: str
    """The `points` of an SVG polyline in a box of 100 by 100."""
    grid: list[Mark]
    first: Point
    last: Point
    last_y: str


def line_chart(points: Sequence[Point]) -> Chart | None:
    """Space the points evenly, oldest first, over round grid lines. None if there are too few for a line."""
    if len(points) < 2:
        return None
    levels = round_levels(min(point.value for point in points), max(point.value for point in points))

    def y(value: int) -> str:
        return f"{100 * (levels[-1] - value) / (levels[-1] - levels[0]):.2f}"

    line = " ".join(f"{100 * i / (len(points) - 1):.2f},{y(point.value)}" for i, point in enumerate(points))
    grid = [Mark(level, y(level)) for level in levels]
    return Chart(line, grid, points[0], points[-1], y(points[-1].value))


def round_levels(low: int, high: int) -> range:
    high = max(high, low + 1)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if -(-high // step) - low // step <= _MOST_STEPS)
    return range(low // step * step, high + step, step)
