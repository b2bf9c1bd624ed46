"""Phones, keyboards, screen readers and the settings. The indicator is yellow 7, so the okey is yellow 8."""

import re

import pytest
from playwright.sync_api import expect

from rules_engine import PRESETS
from tests.browser.axe import add_axe, serious_findings
from tests.browser.table.screen import LAPTOP, PHONES, SIDEWAYS, UNHURRIED, UPRIGHT, draw_and_discard, sit
from tests.support.tables import SetTable, set_table

pytestmark = pytest.mark.site_environment(ISTAKA_TIMING=UNHURRIED)

# It can show, open and finish with the okey, so that every button is there at once.
WINNING = "R1 R2 R3 B5 B6 B7 K9 Y9 R9 B9 K11 K12 K13 Y7 Y8"
DEVICE = """
  window.asked = [];
  navigator.vibrate = () => asked.push("buzz");
  navigator.wakeLock.request = async () => (asked.push("awake"), (window.lock = { released: false }));
"""


def test_all_six_games_fit_a_phone_either_way_up_in_turkish_with_every_button_showing(
    embedded_site, new_page
):
    code = """
        from tests.support.table_setter import set_up
        result = [set_up([0], {"preset": each}, "computer", {}, None, deal) for each in presets]
    """
    deal = {"indicator": "Y7", "racks": {0: WINNING}, "stock": ""}
    page = new_page(**SIDEWAYS, locale="tr")
    for preset, made in zip(
        PRESETS, embedded_site.python(code, presets=list(PRESETS), deal=deal), strict=True
    ):
        table = SetTable(made["id"], embedded_site.urls, made["cookie_name"], {0: made["sessions"]["0"]})
        screen = sit(table, page)
        order = screen.order()
        for _ in range(2):
            for size in PHONES[:2]:
                assert screen.faults_at(*size) == [], (preset, size)
                assert screen.order() == order
            screen.switch("large-tiles", "left-handed")


def test_a_match_of_101_is_played_by_keyboard_alone_and_every_move_is_told(embedded_site, new_page):
    melds = "R9 R10 R11 R12 R13 B9 B10 B11 B12 B13 K9 K10 K11 K12 K13 Y1 Y2 Y3"
    table = set_table(
        embedded_site,
        people=(0, 1, 2, 3),
        rules={"preset": "101", "hands": 1},
        indicator="Y7",
        racks={0: f"{melds} Y4 Y5 K2 K2"},
        stock="K5 K5 B2 Y6",
    )
    screen = sit(table, add_axe(new_page(**LAPTOP)))
    keys, log = screen.page.keyboard, screen.page.get_by_role("log")
    keys.press("r")
    expect(screen.button("Open with 180 / 101")).to_be_visible()
    keys.press("o")
    expect(log).to_contain_text("opened 180")
    screen.wait_for_tiles(2)
    for key in ("ArrowRight", "e"):
        keys.press(key)
    expect(log).to_contain_text("No meld on the table takes this tile.")
    keys.press("x")
    screen.wait_for_tiles(1)

    keys.press("k")
    expect(screen.page.locator("dialog[open]")).to_have_count(0)
    keys.press("n")
    expect(screen.page.locator("#rules-in-force")).to_be_visible()
    keys.press("Escape")
    keys.press("l")
    for seat in (1, 2, 3):
        with table.connect(seat) as player:
            draw_and_discard(player)
    heard = re.compile(r"(drew a tile\..*discarded .*){3}Your turn$")
    expect(screen.page.locator("#close-up [aria-live]")).to_have_text(heard)
    assert serious_findings(screen.page) == []
    keys.press("Escape")
    keys.press("d")
    expect(screen.button("yellow 6, playable")).to_be_focused()
    keys.press("e")
    expect(screen.page.locator(".meld.takes")).to_be_focused()
    assert serious_findings(screen.page) == []
    keys.press("Enter")
    expect(log).to_contain_text("added yellow 6 to a meld")
    expect(screen.page.locator("#rack")).to_be_focused()
    screen.wait_for_tiles(1)
    keys.press("f")
    expect(screen.button("Play again")).to_be_focused()
    assert serious_findings(screen.page) == []


def test_a_guest_on_a_phone_sets_the_table_up_and_it_stays_so(embedded_site, new_page):
    rules = {"preset": "classic", "start": 7, "pairs": False}
    table = set_table(embedded_site, people=(0, 1), rules=rules, indicator="Y7", racks={1: "R1"})
    page = add_axe(new_page(**UPRIGHT))
    page.add_init_script(DEVICE)
    screen = sit(table, page, 1)

    screen.button("Rules").tap()
    expect(page.locator("#rules-in-force .differences strong")).to_contain_text([": 7", ": off"])
    expect(page.locator("#rules-in-force .terms")).to_contain_text(re.compile("finish2"))
    expect(page.get_by_role("link", name="Read the guide")).to_have_attribute("href", "/rules/classic/")
    assert serious_findings(page) == []
    screen.button("Close").tap()
    with table.connect(0) as starter:
        starter.play("discard", tile=starter.state["game"]["rack"][0])
    screen.wait_for_turn()
    page.evaluate("lock.released = true; document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate("asked") == ["awake", "buzz", "awake"]

    width = screen.piece("R1").bounding_box()["width"]
    screen.button("Menu").tap()
    screen.button("Settings and language").tap()
    for name in ("Large tiles", "Reduced motion", "Left-handed layout"):
        page.get_by_role("switch", name=name).check()
    assert serious_findings(page) == []
    screen.button("Türkçe").tap()
    expect(page.locator("html")).to_have_attribute("lang", "tr")
    screen.wait_for_deal()
    assert screen.piece("R1").bounding_box()["width"] > width * 1.2
    assert screen.centre(screen.my_pile) < screen.centre(screen.left_pile)
    expect(screen.piece("R1")).to_have_css("transition-duration", "0s")
    assert (
        embedded_site.python(
            "from tables.models import Seat; result = Seat.objects.get(table_id=table, number=1).language",
            table=table.id,
        )
        == "tr"
    )

    page.tap("#open-menu")
    page.tap("#full-screen")
    page.wait_for_function("() => document.fullscreenElement !== null")
