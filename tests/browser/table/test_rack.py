"""Arranging the rack, by mouse, finger and keyboard."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table.screen import ANIMATED, LAPTOP, SIDEWAYS, UNHURRIED, UPRIGHT, draw_and_discard, sit
from tests.support.tables import set_table

pytestmark = pytest.mark.site_environment(ISTAKA_TIMING=UNHURRIED)

RACK = "R1 B5 K9 R2 B6 Y9 R3 Y8 R9 K11 K12 Y2 B13 Y7"


def classic(site, people, seat):
    """The seat holds RACK, with a red 12 as well if it starts. The okey is yellow 8."""
    rack = f"{RACK} R12" if seat == 0 else RACK
    return set_table(site, people=people, indicator="Y7", racks={seat: rack}, stock="K13 B1 K4 K5 B7 Y4")


def test_gaps_and_a_drag_in_progress_outlast_other_players_moves_and_a_reload(embedded_site, new_page):
    table = classic(embedded_site, (0, 1, 2, 3), seat=3)
    screen = sit(table, new_page(**ANIMATED), 3)
    screen.drag(screen.piece("R2"), screen.slot(12))
    screen.piece("R3").click()
    screen.slot(13).click()
    screen.drag(screen.piece("R1"), screen.piece("R2"))
    assert screen.slots()[11:16] == [None, "R1", "R2", "R3", None]

    screen.pick_up(screen.piece("K9"), over=screen.slot(29))
    with table.connect(0) as first, table.connect(1) as second:
        first.play("discard", tile=first.state["game"]["rack"][0])
        draw_and_discard(second)
        expect(screen.seat("left")).to_have_class(re.compile("active"))
    expect(screen.page.locator('.ghost [data-tile="K9"]')).to_be_visible()
    screen.page.mouse.up()
    screen.page.click("#flip")
    arranged = screen.slots()
    assert (arranged[29], arranged[12:15]) == ("K9", ["R1", "R2", "R3"])

    screen.reload()
    assert screen.slots() == arranged
    expect(screen.piece("Y8").locator(".tile")).to_have_class(re.compile("down"))


def test_another_device_finds_the_rack_as_it_was_arranged(embedded_site, new_page):
    table = classic(embedded_site, (0,), seat=0)
    laptop = sit(table, new_page(**LAPTOP))
    laptop.sort("Sort runs")
    groups = laptop.groups()
    assert {"R1 R2 R3", "R9 Y9 K9"} <= set(groups)
    # Frames are handled in order, so the layout is stored once this move is answered.
    laptop.press("Show indicator")

    phone = sit(table, new_page(**SIDEWAYS))
    assert phone.groups() == groups
    phone.page.set_viewport_size(UPRIGHT["viewport"])
    expect(phone.page.locator(".slot")).to_have_count(27)
    assert phone.order() == laptop.order()

    phone.page.set_viewport_size(SIDEWAYS["viewport"])
    expect(phone.page.locator(".slot")).to_have_count(32)
    phone.sort("Sort pairs")
    phone.sort("Sort runs")
    phone.sort("Sort runs")
    assert phone.groups() == ["R1 R2 R3 R9 R12", "Y2 Y7 Y9", "B5 B6 B13", "K9 K11 K12", "Y8"]
    phone.press("Undo")
    assert phone.groups() == groups


def test_a_finger_draws_to_a_slot_arranges_and_discards(embedded_site, new_page):
    table = classic(embedded_site, (0, 1, 2), seat=1)
    screen = sit(table, new_page(**UPRIGHT), 1)
    screen.stock.tap()
    expect(screen.toast).to_have_text("It is not your turn yet.")
    with table.connect(0) as starter:
        starter.play("discard", tile=starter.state["game"]["rack"][0])
    screen.wait_for_turn()

    screen.swipe(screen.stock, screen.slot(7))
    assert screen.slots()[7] == "K13"
    screen.swipe(screen.piece("K12"), screen.slot(6))
    screen.piece("K11").tap()
    screen.slot(16).tap()
    assert (screen.slots()[6], screen.slots()[16]) == ("K12", "K11")

    screen.swipe(screen.piece("Y8"), screen.my_pile)
    expect(screen.question).to_contain_text("Discard the okey?")
    screen.button("Cancel").tap()
    screen.piece("B13").tap()
    screen.my_pile.tap()
    expect(screen.pieces).to_have_count(14)
    assert screen.tiles_in(screen.my_pile) == "B13"
    assert "Y8" in screen.order()
    assert screen.page.evaluate("[scrollX, scrollY, visualViewport.offsetTop]") == [0, 0, 0]


def test_a_turn_is_played_by_keyboard_and_told_to_a_screen_reader(embedded_site, new_page):
    screen = sit(classic(embedded_site, (0,), seat=0), new_page(**LAPTOP))
    keys, log = screen.page.keyboard, screen.page.get_by_role("log")
    for key in ["ArrowRight", "Space", "ArrowRight", "ArrowRight", "Space"]:
        keys.press(key)
    assert screen.order()[:3] == ["B5", "K9", "R1"]
    expect(screen.button("red 1")).to_be_focused()
    keys.press("x")
    expect(log).to_contain_text(re.compile(r"discarded red 1\..*discarded.*Your turn"))

    screen.wait_for_turn()
    keys.press("d")
    expect(log).to_contain_text("You drew")
    expect(screen.page.locator(".piece.newest")).to_be_focused()
    keys.press("h")
    expect(screen.page.locator("#history .discards").first.get_by_role("img")).to_have_count(1)
    keys.press("Escape")
    keys.press("m")
    screen.reload()
    expect(screen.button("Mute")).to_have_attribute("aria-pressed", "true")
