"""The score sheet and the rack checker, on a small phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table.screen import UNHURRIED
from tests.rules_engine.positions import COMPLETE

pytestmark = pytest.mark.site_environment(ISTAKA_TIMING=UNHURRIED)

COLOURS = {"R": "Red", "Y": "Yellow", "B": "Blue", "K": "Black"}
TOO_WIDE = "() => document.documentElement.scrollWidth > innerWidth"


@pytest.fixture
def phone(embedded_site, new_page):
    return new_page(viewport={"width": 360, "height": 640}, base_url=embedded_site.url)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_sheet_survives_a_reload_and_a_lost_connection_is_corrected_and_prints(phone, new_page):
    phone.goto("/tools/score-sheet/?preset=51")
    phone.get_by_label("Player 1").fill("Ada")
    press(phone, "Start the sheet")
    phone.get_by_label("Who opened first?").select_option("Ada")
    phone.locator("[name=next-value0]").fill("80")
    expect(phone.locator("#next-bar")).to_have_text("To open now: 81 points or 4 pairs")

    phone.reload()
    expect(phone.locator("#next-bar")).to_have_text("To open now: 81 points or 4 pairs")
    phone.get_by_role("radio", name="Ada").check()
    for seat in (1, 2, 3):
        phone.get_by_role("group", name=f"Player {seat + 1}").get_by_label("Numbers left").fill(f"{seat}0")
    new_page.expect_error("ERR_INTERNET_DISCONNECTED")
    phone.context.set_offline(True)
    press(phone, "Add to the sheet")
    expect(phone.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(phone.locator("#sheet")).not_to_have_attribute("inert", "")
    phone.context.set_offline(False)
    press(phone, "Add to the sheet")
    totals = phone.locator("tfoot td")
    expect(totals).to_have_text(["0", "61", "71", "81"])

    press(phone, "Correct hand 1")
    phone.locator("[name=old-with_okey]").check()
    press(phone, "Save the correction")
    expect(totals).to_have_text(["0", "71", "91", "111"])
    phone.goto("/tools/score-sheet/")
    expect(totals).to_have_text(["0", "71", "91", "111"])
    assert not phone.evaluate(TOO_WIDE)

    phone.emulate_media(media="print")
    expect(totals.first).to_have_css("color", "rgb(0, 0, 0)")
    expect(phone.locator("button:visible, nav:visible")).to_have_count(0)


def test_tiles_tapped_in_are_checked_and_survive_a_reload(phone):
    def tap(tile):
        phone.get_by_role("radio", name=COLOURS[tile[0]]).check()
        phone.locator(f"#keys [value={tile}]").click()

    phone.goto("/tools/rack-checker/?preset=classic&tiles=" + COMPLETE.removesuffix(" K13"))
    verdict = phone.locator("#verdict h2")
    tap("Y7")
    expect(verdict).to_have_text("Add 1 more tile")
    tap("Y7")
    tap("Y7")
    expect(phone.locator("#prompt")).to_contain_text("only two of each tile")
    tap("R13")
    expect(verdict).to_have_text("Not yet: 1 tile away from finishing")
    press(phone, "Take off red 13")
    tap("K13")
    expect(verdict).to_have_text("You can finish!")
    expect(verdict).to_be_in_viewport(ratio=1)
    expect(phone.locator(".languages [name=next]").first).to_have_value(re.compile(r"\+K13"))

    phone.reload()
    expect(phone.locator("#rack .tile")).to_have_count(15)
    expect(phone.locator("#verdict .beside .tile")).to_have_attribute("data-tile", "Y7")
    phone.get_by_label("Game").select_option("101")
    expect(verdict).to_have_text("You can open!")
    expect(phone.locator("#house-rules")).to_contain_text("Indicator pair")
    assert not phone.evaluate(TOO_WIDE)
