import pytest

from rules_engine import LEVELS, PRESETS, Rules, apply, arrange, parse_move, play_match, verify, view
from rules_engine.review.course import courses
from rules_engine.review.findings import review_hand
from rules_engine.review.hints import hint
from tests.rules_engine.new_games import NEW_GAMES, add_games
from tests.rules_engine.positions import all_house_rules


@pytest.mark.parametrize(
    ("preset", "options"),
    [
        *((name, {}) for name in [*PRESETS, *NEW_GAMES]),
        *((name, all_house_rules(name)) for name in ("canak", "101-rounds", "101-teams")),
    ],
)
def test_every_level_plays_it_with_hints_and_a_review(preset, options, monkeypatch):
    add_games(monkeypatch)
    levels = [*LEVELS, "easy"]
    record = play_match(Rules.from_dict({"preset": preset, "hands": 1, **options}), levels, seed=1).record
    assert verify(record).deal_proven
    (course,) = courses(record)
    assert {move.seat for move in course.moves} == {0, 1, 2, 3}
    for state, _ in course.steps[:-1:9]:
        seen = view(state, state.turn)
        assert apply(state, parse_move(hint(seen)["move"])).events
        groups, rest = arrange(seen, "runs")
        assert sorted(sum(groups, rest)) == sorted(seen.rack)
    for finding in review_hand(course, levels.index("easy")):
        assert apply(course.steps[finding.choice.number].state, finding.better[0]).events
