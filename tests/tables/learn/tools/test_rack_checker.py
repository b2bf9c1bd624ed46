import re
from html import unescape

import pytest

from accounts.plumbing.rates import Rate
from tests.rules_engine.positions import COMPLETE, OPENING

LOOSE = "R1 R4 R7 B2 B5 B8 K1 K3 K6 Y2 Y4 Y10 K9"
WRAPS = "R12 R13 R1 B5 B6 B7 K9 Y9 R9 B9 K1 K2 K3 K4 Y5"
PAIRS = "R2 R2 B4 B4 K5 K5 Y9 Y9 B10 B10 R12 R12 K13 K13"
LOW_MELDS = "R1 R2 R3 R4 R5 R6 R7 B1 B2 B3 B4 B5 B6 B7 K1 K2 K3 K4 K5 K6 K7"


def ask(client, preset, tiles, **more):
    asked = {"preset": preset, "indicator": "Y7", "tiles": tiles, **more}
    response = client.get("/tools/rack-checker/", asked, headers={"X-Fragment": "1"})
    return " ".join(unescape(response.content.decode()).split())


def drawn(page):
    return re.findall(r'data-tile="(\w+)"', page)


@pytest.mark.parametrize(
    ("preset", "tiles", "more", "says"),
    [
        ("classic", f"{COMPLETE} Y8", {}, "Throwing the okey doubles"),
        ("classic", COMPLETE, {}, "Complete!"),
        ("canak", f"{PAIRS} B7", {}, "Seven pairs double"),
        ("canak", f"{PAIRS} B7", {"pairs": "off"}, "away from finishing"),
        ("classic-teams", WRAPS, {}, "You can finish!"),
        ("classic-teams", WRAPS, {"wrap": "off"}, "1 tile away from finishing"),
        ("classic", "r1, r2, r3", {}, "Add 11 more tiles"),
        ("51", f"{COMPLETE} Y1", {}, "straight from the rack"),
        ("51", WRAPS, {}, "You can open!"),
        ("51", WRAPS, {"bar_points": 65}, "Melds: 64 points, and 65 are needed"),
        ("101", f"{OPENING} {LOOSE}", {}, "You can open!"),
        ("101", f"{OPENING} {LOOSE}", {"bar_points": 109}, "1 tile away from opening"),
        ("101-rounds", "R2 R2 B4 B4 K5 K5 Y9 Y9 B10 Y8", {}, "You can open!"),
        ("101", f"{OPENING} R1 R2 R3 R4 B1 B2 B3 B4 K1 K2 K3 K4 Y5", {}, "throw the last tile"),
        ("101-teams", "R2 R2 B4 B4 K5 K5 Y9 Y9 B10 Y7", {}, "Pairs: 4, and 5 are needed"),
        ("101-teams", "R2 R2 B4 B4 K5 K5 Y9 Y9 B10 Y7", {"twin_pair": "on"}, "You can open!"),
        # All in melds, but worth only 84. With the 8 they are 92, and nothing is left to throw.
        ("101", f"{LOW_MELDS} Y13", {}, "away from opening"),
        ("101", f"{LOW_MELDS} K8", {"bar_points": 92}, "1 tile away from opening"),
    ],
)
def test_the_verdict(client, preset, tiles, more, says):
    assert says in ask(client, preset, tiles, **more)


def test_a_finish_is_drawn_with_the_tile_to_throw_last(client):
    *melds, thrown = drawn(ask(client, "classic", f"Y1 {COMPLETE}"))
    assert (sorted(melds), thrown) == (sorted(COMPLETE.split()), "Y1")


def test_a_near_miss_shows_the_tiles_that_would_finish_it(client):
    page = ask(client, "classic", "R1 R2 R3 B1 B2 B3 K1 K2 K3 K4 K5 K6 R10 R11")
    assert drawn(page.partition("<h3")[0]) == ["R9", "R12", "Y8"]


@pytest.mark.parametrize(
    ("preset", "tiles", "more", "says"),
    [
        ("classic", "R1 Z9", {}, "'Z9' is not a tile"),
        ("classic", "Y7 Y7", {}, "There is a third Y7"),
        ("classic", "R1", {"indicator": "F"}, "cannot be the indicator"),
        ("classic", f"{COMPLETE} Y1 Y2", {}, "15 tiles at most, and here are 16"),
        ("classic", "R1 " * 1000, {}, "at most 200 characters"),
        ("101", "R1", {"bar_pairs": 11}, "from 1 to 10"),
        ("rummy", "R1", {}, "There is no such game"),
    ],
)
def test_bad_input_is_named(client, preset, tiles, more, says):
    assert says in ask(client, preset, tiles, **more)


def test_what_was_typed_stays_in_its_box_as_text(client):
    page = client.get("/tools/rack-checker/", {"tiles": "R1 <b>", "indicator": "K2"}).content.decode()
    assert 'value="R1 &lt;b&gt;"' in page
    assert "<b>" not in page


def test_an_address_that_asks_too_often_is_told_to_wait(client, monkeypatch):
    monkeypatch.setattr("tables.learn.tools.views.CHECKS", Rate("few-rack-checks", 1, 3600))
    assert "Complete!" in ask(client, "classic", COMPLETE)
    assert "too many checks" in ask(client, "classic", COMPLETE)
