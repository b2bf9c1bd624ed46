"""A bar chart, laid out as `economy.chart` lays out a line: in percentages, so that it fits any width."""

from collections.abc import Sequence
from dataclasses import dataclass

from economy.chart import Mark, round_levels

# None is a day for which there is no figure.
Values = Sequence[int | None]

_FILLED = 0.8


@dataclass(frozen=True, slots=True)
class Bars:
    # For each series, the `d` of an SVG path in a box of 100 by 100.
    paths: list[str]
    grid: list[Mark]


def bar_chart(series: Sequence[Values], top: int = 0) -> Bars:
    """The series stand side by side, from zero. The scale reaches `top` at least."""
    levels = round_levels(0, max(top, *(value or 0 for values in series for value in values)))
    slot = 100 / len(series[0])
    width = slot * _FILLED / len(series)

    def y(value: int) -> str:
        return f"{100 - 100 * value / levels[-1]:.2f}"

    def path(place: int, values: Values) -> str:
        left = slot * (1 - _FILLED) / 2 + place * width
        return "".join(
            f"M{left + number * slot:.2f} 100V{y(value)}h{width:.2f}V100z"
            for number, value in enumerate(values)
            if value
        )

    paths = [path(place, values) for place, values in enumerate(series)]
    return Bars(paths, [Mark(level, y(level)) for level in levels])
