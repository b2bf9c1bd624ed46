"""The score sheet, through its form: each press sends what the page before held."""

import json
from html import unescape
from html.parser import HTMLParser

import pytest

from rules_engine import PRESETS, Rules
from tables.learn.tools import hand_form, set_up
from tables.learn.tools.scorekeeping import Desk
from tables.learn.tools.sheet import Sheet
from tests.rules_engine.new_games import add_games
from tests.rules_engine.scorekeeper import sound_records, written_down
from tests.rules_engine.test_teams import ENTRY

ADDRESS = "/tools/score-sheet/"
NAMES = {"name0": "Ada", "name1": "Bora", "name2": "Cem", "name3": "Defne"}


class Form(HTMLParser):
    """What a browser would send."""

    def __init__(self, html):
        super().__init__()
        self.answers, self.select = {}, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "select":
            self.select = given["name"]
        elif tag == "option" and "selected" in given:
            self.answers[self.select] = given["value"]
        elif "disabled" in given:
            return
        elif tag == "input" and (given["type"] not in ("radio", "checkbox") or "checked" in given):
            self.answers[given["name"]] = given.get("value", "on" if given["type"] == "checkbox" else "")


class Keeper:
    def __init__(self, client, preset, **options):
        self.client, self.answers = client, {}
        self.press("start", **{"preset": preset, "options_of": preset, **NAMES, **options})

    def press(self, action, prefix="", **typed):
        sent = self.answers | {prefix + name: value for name, value in typed.items()} | {"action": action}
        response = self.client.post(ADDRESS, sent, headers={"X-Fragment": "1"})
        assert response.status_code == 200
        self.html, self.desk = response.content.decode(), response.context["desk"]
        self.answers = Form(self.html).answers
        return " ".join(unescape(self.html).split())

    def add(self, **typed):
        return self.press("add", "next-", **typed)

    @property
    def totals(self):
        return self.desk.sheet.totals


@pytest.mark.parametrize("preset", PRESETS)
def test_answering_just_what_the_sheet_asks_gives_the_scores_of_the_played_hands(preset):
    compared = 0
    for record in sound_records(preset):
        blank = Sheet(Rules.from_dict(record["rules"]), tuple(NAMES.values()))
        desk = Desk(set_up.answers_for(blank) | {"action": "start"})
        for entry, played in written_down(record):
            typed = hand_form.answers_for(entry, "next")
            typed = {f"next-left{seat}": "0" for seat in range(4)} | typed
            desk = Desk({"sheet": desk.text, "action": "add", **typed})
            assert not desk.next.errors
            assert (desk.sheet.state.totals, desk.sheet.state.winners) == (played.totals, played.winners)
            compared += 1
    assert compared >= 7


def test_the_bar_rises_as_openings_are_entered_and_a_low_one_is_refused(client):
    keeper = Keeper(client, "51")
    assert "<b>81</b> points or <b>4</b> pairs" in keeper.press("look", "next-", opener0=2, value0=80)
    assert "Ada: These add up to 80. You need 81." in keeper.press("look", "next-", opener1=0, value1=80)
    keeper.add(finisher=2, left0=10, left1=20, left3=30)
    assert keeper.totals == [0, 0, 0, 0]
    assert "this number is needed" in keeper.add(value1="")
    keeper.add(value1=81)
    assert keeper.totals == [10, 71, 0, 81]


@pytest.mark.parametrize("left", ["", "0", "ten", "-4", "274", "1.5", "9" * 5000])
def test_a_bad_sum_is_named_and_the_rest_of_the_hand_is_kept(client, left):
    keeper = Keeper(client, "101")
    keeper.add(opener0=0, opener1=1, finisher=0, with_okey="on", bad_discards3=2, left1=left)
    assert list(keeper.desk.next.errors) == ["left1"]
    assert keeper.answers["next-left1"] == left
    assert "Tiles left: 7 × 2 (okey finish)" in keeper.add(left1=7)
    assert keeper.totals == [-202, 14, 404, 606]
    assert "next-finisher" not in keeper.answers


def test_an_answer_that_has_ceased_to_matter_is_ignored(client):
    keeper = Keeper(client, "101")
    keeper.add(opener0=0, finisher=0, left0="junk", okeys1=2, okeys2=2, seven_pairs="on")
    assert keeper.totals == [-101, 202, 202, 202]


def test_correcting_a_row_scores_later_bowls_again_and_keeps_the_hand_in_play(client):
    keeper = Keeper(client, "canak")
    keeper.add(finisher=0)
    keeper.add(finisher=1, with_okey="on")
    assert keeper.totals == [14, 24, 12, 12]
    keeper.press("correct:0", "next-", shown=3)
    assert keeper.answers["old-finisher"] == "0"
    keeper.press("save", "old-", with_okey="on")
    assert keeper.totals == [18, 18, 10, 10]
    assert keeper.answers["next-shown"] == "3"


def test_a_deleted_row_and_a_replaced_sheet_can_be_brought_back(client):
    keeper = Keeper(client, "classic-teams", start=30)
    keeper.add(finisher=2)
    keeper.add(finisher=1, seven_pairs="on")
    keeper.press("delete:0")
    assert keeper.totals == [26, 30]
    keeper.press("undo")
    keeper.press("new")
    keeper.press("start", preset="101-rounds", teams="off", start="")
    assert (keeper.totals, keeper.desk.sheet.rules) == ([0, 0, 0, 0], Rules("101-rounds"))
    assert "Ada + Cem" in keeper.press("undo")
    assert keeper.totals == [26, 28]


def test_rows_after_a_match_that_now_ends_sooner_are_kept_and_not_counted(client):
    keeper = Keeper(client, "classic")
    keeper.add(finisher=0)
    keeper.add(finisher=1)
    keeper.press("adjust")
    page = keeper.press("start", start=2)
    assert "Not counted. The match is over." in page
    assert "First place: Ada" in page
    keeper.add(finisher=3)
    keeper.press("adjust")
    keeper.press("start", start=20)
    assert keeper.totals == [18, 18, 16, 16]


def test_a_pairs_sheet_gives_each_side_its_bar_and_each_house_rule_its_line(client):
    house = dict.fromkeys(("rising", "feed_penalty", "swap_penalty", "put_back_penalty"), "on")
    keeper = Keeper(client, "101", teams="on", big_opening=150, **house)
    page = keeper.press("look", "next-", opener0=2, value0=150, taken0=11, finisher=0)
    assert "Ada + Cem · To open now: <b>101</b>" in page
    assert "Bora + Defne · To open now: <b>151</b>" in page
    keeper.add(opener1=0, value1=101, okeys_lost2=1, put_backs3=2)
    assert dict(keeper.desk.sheet.rows[0].working) == {
        "Ada": ["Finished: −101"],
        "Bora": ["Discard used to open: 110", "Never opened: 202"],
        "Cem": ["Big opening: −101", "Okey taken by an opponent: 101", "Partner finished: 0"],
        "Defne": ["Put a taken tile back: 202", "Never opened: 202"],
    }
    assert keeper.totals == [-101, 716]


def test_a_sheet_with_colours_needs_the_indicators(client):
    keeper = Keeper(client, "classic", colours="on")
    assert "Choose the indicator's colour." in keeper.add(finisher=0)
    keeper.add(colour="dark")
    keeper.add(finisher=1, colour="pale")
    assert keeper.totals == [18, 16, 14, 14]


def test_a_sheet_that_a_browser_kept_before_the_house_rules_opens_whole(client):
    hand = {"finisher": 0, "with_okey": True, "seven_pairs": False, "in_one_turn": False, "shown": None}
    hand["openings"] = [[0, False, 104], [1, True, 5]]
    hand["tallies"] = [[0, 0, 0, 0], [7, 1, 0, 0], [0, 0, 0, 0], [0, 0, 2, 0]]
    sheet = {"rules": {"preset": "101", "rising": True}, "names": list("abcd"), "hands": [hand]}
    kept = {"sheet": json.dumps(sheet), "before": "", "mode": "play", "row": "40"}
    in_play = {"next-opener0": "2", "next-kind0": "melds", "next-value0": "110", "next-bad_discards1": "1"}
    response = client.post(ADDRESS, kept | in_play)
    assert response.context["desk"].sheet.totals == [-202, 129, 404, 606]
    assert Form(response.text).answers.items() >= (kept | in_play).items()


def test_bad_settings_are_named_and_names_stay_text(client):
    keeper = Keeper(client, "101", target=5, name0="<b>Ada</b>")
    assert list(keeper.desk.set_up.errors) == ["target"]
    assert "Two players have this name." in keeper.press("start", target=500, name1="Cem")
    keeper.press("start", name1="")
    keeper.press("look", "next-", opener0=0, value0=3)
    assert keeper.desk.sheet.names == ("<b>Ada</b>", "Player 2", "Cem", "Defne")
    assert "<b>Ada" not in keeper.html


SOUND = {"rules": {"preset": "101"}, "names": list("abcd"), "hands": []}
DAMAGED = {
    "cut short": "{",
    "nested": "[" * 30_000,
    "huge": " " * 50_000,
    "no such game": json.dumps(SOUND | {"rules": {"preset": "rummy"}}),
    "no name": json.dumps(SOUND | {"names": [1, "b", "c", "d"]}),
    "half a letter": json.dumps(SOUND | {"names": ["\ud800", "b", "c", "d"]}),
    "no hand": json.dumps(SOUND | {"hands": [{"finisher": 9}]}),
    "too many hands": json.dumps(SOUND | {"hands": [{}] * 41}),
}


@pytest.mark.parametrize("damage", DAMAGED)
def test_a_damaged_sheet_is_said_to_be_so_and_is_not_thrown_away(client, damage):
    page = client.post(ADDRESS, {"sheet": DAMAGED[damage], "action": "add"}).content.decode()
    assert "The saved sheet cannot be read." in page
    assert Form(page).answers["sheet"] == DAMAGED[damage]


@pytest.mark.parametrize("action", ["delete:7", "delete:-1", "correct:x", "save", "undo", "nonsense"])
def test_a_press_that_makes_no_sense_changes_nothing(client, action):
    keeper = Keeper(client, "classic")
    keeper.add(finisher=0)
    keeper.press(action, before="", mode="correct", row="99")
    assert keeper.totals == [20, 18, 18, 18]


def test_a_teams_column_adds_up_partners_who_score_apart(monkeypatch):
    add_games(monkeypatch)
    sheet = Sheet(Rules("open-pairs"), tuple(NAMES.values()), (ENTRY, ENTRY))
    assert [side.name for side in sheet.sides] == ["Ada + Cem", "Bora + Defne"]
    assert sheet.rows[1].cells == [(317, 634), (-92, -184)]
    assert dict(sheet.rows[1].working) == {
        "Ada": ["Discard penalty: 101", "Tiles left: 14"],
        "Bora": ["Finished: −101"],
        "Cem": ["Never opened: 202"],
        "Defne": ["Tiles left: 9"],
    }
