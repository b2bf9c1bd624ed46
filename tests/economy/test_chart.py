from hypothesis import given
from hypothesis import strategies as st

from economy.chart import Point, line_chart
from tests.economy.books import NOW


def chart_of(*values):
    return line_chart([Point(NOW, value) for value in values])


def test_points_lie_over_round_grid_lines():
    chart = chart_of(5000, 4900, 5280)
    assert [mark.value for mark in chart.grid] == [4900, 5000, 5100, 5200, 5300]
    assert chart.line == "0.00,75.00 50.00,100.00 100.00,5.00"


def test_one_point_makes_no_chart():
    assert chart_of(5) is None


@given(st.lists(st.integers(-(10**12), 10**12), min_size=2, max_size=20))
def test_any_values_fit_the_box(values):
    chart = chart_of(*values)
    assert 2 <= len(chart.grid) <= 5
    assert all(0 <= float(number) <= 100 for pair in chart.line.split() for number in pair.split(","))
