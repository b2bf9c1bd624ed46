from fractions import Fraction
from itertools import permutations

import pytest

from rules_engine import PRESETS, replay
from rules_engine.review.course import course_of, courses
from rules_engine.review.luck import okeys_expected
from rules_engine.review.replay import distances, positions
from tests.rules_engine.positions import case


@pytest.mark.parametrize("preset", PRESETS)
def test_a_replay_shows_every_rack_whole_after_every_move(preset):
    record = case(f"{preset}--whole-match")
    assert list(courses(record))[-1].end == replay(record)
    course = course_of(record, 1)
    shown = list(positions(course))
    assert len(shown) == len(record["hands"][1]["moves"]) + 1
    assert [rack["tiles"] for rack in shown[0]["racks"]] == record["hands"][1]["racks"]
    for position, step in zip(shown, course.steps, strict=True):
        arranged = [sorted(sum(rack["groups"], rack["rest"])) for rack in position["racks"]]
        assert arranged == list(map(sorted, step.state.hand.racks))
    draws = [event for position in shown for event in position["events"] if event["event"] == "draw"]
    assert [event["tile"] for event in draws] == record["hands"][1]["stock"][: len(draws)]


@pytest.mark.parametrize("name", ["classic--whole-match", "101--finish-melds", "51--closed-finish"])
def test_the_chart_has_a_point_for_the_deal_and_each_turn_and_the_finisher_ends_on_0(name):
    course = next(course for course in courses(case(name)) if course.end.result.finisher is not None)
    lines = distances(course)
    for seat, line in enumerate(lines):
        ends = [at + 1 for at, move in enumerate(course.moves) if move.name in ("discard", "finish")]
        assert [point["move"] for point in line] == [
            0,
            *(at for at in ends if course.moves[at - 1].seat == seat),
        ]
    assert lines[course.end.result.finisher][-1] == {"move": len(course.moves), "goal": "finish", "draws": 0}


def test_the_okeys_expected_are_the_mean_over_every_shuffle_of_a_small_game():
    tiles, dealt = (0, 0, 1, 1, 2, 2, "F", "F"), 3
    shuffles = set(permutations(tiles))
    okeys = 0
    for order in shuffles:
        indicator = next(tile for tile in order[dealt + 1 :] if tile != "F")
        okeys += order[:dealt].count((indicator + 1) % 3)
    assert okeys_expected(dealt, ordinary=6, jokers=2) == Fraction(okeys, len(shuffles))
    assert okeys_expected(14) == Fraction(14 * 104, 53 * 103)
