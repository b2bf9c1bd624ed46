import json

import pytest

from rules_engine import PRESETS, IllegalMove, Rules, new_match, play_match
from rules_engine.sheet import Entry, Tally, bar_after, score_entry
from rules_engine.state import Opening
from tests.rules_engine.scorekeeper import sound_records, written_down


def melds(seat, points):
    return seat, Opening(False, points)


def pairs(seat, count):
    return seat, Opening(True, count)


def outcome(state):
    return state.result.points, state.result.totals, state.totals, state.bowl, state.phase, state.winners


@pytest.mark.parametrize("preset", PRESETS)
def test_a_hand_written_down_scores_as_it_did_when_played(preset):
    rules = Rules.from_dict({"preset": preset, "hands": 4})
    match = play_match(rules, ["easy", "medium", "easy", "medium"], seed=1)
    house = {
        name: 102 if each.high > 1 else True
        for name, each in rules.game.options.items()
        if each.is_house_rule
    }
    every_rule = play_match(Rules.from_dict(rules.to_dict() | house), ["easy"] * 4, seed=2)
    compared = 0
    for record in [*sound_records(preset), match.record, every_rule.record]:
        state = new_match(Rules.from_dict(record["rules"]))
        for entry, played in written_down(record):
            state = score_entry(state, Entry.from_dict(json.loads(json.dumps(entry.to_dict()))))
            assert outcome(state) == outcome(played), entry
            compared += 1
    assert compared >= 8


def test_each_kind_of_opening_raises_its_own_bar_where_the_bar_rises():
    openings = [melds(2, 110), pairs(0, 5), melds(1, 111)]
    assert bar_after(Rules.from_dict({"preset": "101", "rising": True}), openings) == (112, 6)
    assert bar_after(Rules("101"), openings) == (101, 5)


def test_only_an_opponents_opening_raises_a_partners_bar_unless_the_table_says_so():
    rules = {"preset": "101-teams", "rising": True}
    openings = [melds(2, 120), melds(0, 101)]
    assert [bar_after(Rules.from_dict(rules), openings, seat).points for seat in (1, 2)] == [121, 101]
    with pytest.raises(IllegalMove, match="You need 121"):
        bar_after(Rules.from_dict(rules | {"rising_partner": True}), openings)


@pytest.mark.parametrize(
    ("rules", "entry", "says"),
    [
        ({"preset": "51"}, Entry(openings=(melds(1, 80), melds(0, 80))), "You need 81"),
        ({"preset": "51"}, Entry(openings=(pairs(1, 4), pairs(0, 4))), "You need 5 pairs"),
        ({"preset": "51"}, Entry(openings=(pairs(1, 8),)), "more than 7"),
        ({"preset": "101"}, Entry(openings=(melds(1, 101), pairs(1, 5))), "only once"),
        ({"preset": "101"}, Entry(finisher=0), "must have opened"),
        ({"preset": "101"}, Entry(shown=0), "not shown"),
        ({"preset": "101"}, Entry(tallies=(Tally(okeys=1),) * 4), "only two okeys"),
        ({"preset": "classic"}, Entry(openings=(melds(1, 101),)), "nothing is laid"),
        ({"preset": "classic", "pairs": False}, Entry(finisher=0, seven_pairs=True), "do not finish"),
    ],
)
def test_a_hand_that_could_not_have_been_played_is_refused(rules, entry, says):
    with pytest.raises(IllegalMove, match=says):
        score_entry(new_match(Rules.from_dict(rules)), entry)
