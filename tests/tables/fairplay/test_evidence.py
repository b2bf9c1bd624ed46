from itertools import product
from math import prod

import pytest

from tables.fairplay.evidence import THRESHOLD, Trial, usual_rate, weigh


def mean_weight(true_chance, granted):
    """The exact mean over every way that two matches of three trials can go."""
    return sum(
        prod(true_chance if hit else 1 - true_chance for hit in hits)
        * weigh([[Trial(granted, hit) for hit in half] for half in (hits[:3], hits[3:])])
        for hits in product((True, False), repeat=6)
    )


def test_an_honest_players_evidence_does_not_grow_on_average():
    assert mean_weight(0.3, granted=0.3) == pytest.approx(1)
    assert mean_weight(0.2, granted=0.3) < 1 < mean_weight(0.4, granted=0.3)


def test_two_matches_are_never_enough_however_long_and_odd():
    odd = [Trial(0.05, True)] * 5000
    assert weigh([odd] * 2) < THRESHOLD < weigh([odd] * 3)


def test_honest_matches_do_not_bury_crooked_ones():
    honest, crooked = [Trial(0.3, False)] * 20, [Trial(0.3, True)] * 20
    assert weigh([honest] * 14 + [crooked] * 6) > THRESHOLD


def test_a_players_own_habit_is_granted_once_it_passes_the_floor():
    assert usual_rate(0, 0, 0.15) == usual_rate(1, 50, 0.15) == 0.15
    assert 0.5 < usual_rate(25, 50, 0.15) < 0.6
    assert usual_rate(1, 1, 0.15) < 0.3
    assert usual_rate(50, 50, 0.15) == 1
