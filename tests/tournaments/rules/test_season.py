from itertools import permutations

from tournaments.rules.season import Placing, table

SCALE = [10, 6, 4, 2]


def placings(**ranks):
    """Each player's ranks, event by event. 0 is an absence."""
    return [
        Placing(name, event, rank) for name, own in ranks.items() for event, rank in enumerate(own) if rank
    ]


def ranking(given, best=None, later=1):
    return {each.player: (each.rank, each.points / 100) for each in table(given, SCALE, later, best)}


def test_a_place_gives_its_points_and_every_later_place_the_same():
    assert ranking(placings(a=[1, 2], b=[4, 5], c=[9, 0])) == {"a": (1, 16), "b": (2, 3), "c": (3, 1)}


def test_only_the_best_results_count_but_all_are_attendance():
    [tally] = table(placings(a=[3, 1, 5, 2]), SCALE, 1, best=2)
    assert (tally.points, len(tally.scores), tally.wins) == (1600, 4, 1)
    assert [event for event, score in tally.scores.items() if score.counts] == [1, 3]


def test_entrants_who_tie_share_the_points_of_their_places():
    given = [*(Placing(name, 0, 1, 3) for name in "abc"), *(Placing(name, 0, 4, 2) for name in "de")]
    assert ranking(given) == {**dict.fromkeys("abc", (1, 6.66)), **dict.fromkeys("de", (4, 1.5))}


def test_ties_go_by_attendance_then_by_better_places_and_never_by_the_order_of_rows():
    given = placings(once=[1, 0], good=[2, 3], also=[3, 2])
    for order in permutations(given):
        assert ranking(order) == {"good": (1, 10), "also": (1, 10), "once": (3, 10)}
    assert ranking(placings(steady=[2, 2], winner=[4, 1])) == {"winner": (1, 12), "steady": (2, 12)}
    assert ranking(placings(low=[1, 6], high=[5, 1]), best=1) == {"high": (1, 10), "low": (2, 10)}
