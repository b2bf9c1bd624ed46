"""A match under a table's own rules, from saving them to the review. The okey is yellow 8."""

import json
import re

import pytest
from playwright.sync_api import expect

from rules_engine import replay, verify
from tests.browser.table.screen import LAPTOP, UNHURRIED, Screen
from tests.browser.test_accounts import press, sign_up
from tests.browser.test_lobby import table_id

pytestmark = pytest.mark.site_environment(ISTAKA_TIMING=UNHURRIED)

SMALL = {**LAPTOP, "viewport": {"width": 900, "height": 600}}
DEAL = {
    "indicator": "Y7",
    "racks": {
        "0": "R10 R11 R12 R13 Y11 Y12 Y13 K9 Y8 K11 R1 R1 R4 R4 Y2 Y2 Y5 Y5 K3 K3 K6 B12",
        "1": "B10 B11 B13 Y11 Y12 Y13 R7 B7 K7 R5 B5 K5 K10 R2 R2 Y3 Y3 K1 K1 B2 B2",
        "3": "B3 B4 B5 B6 B7 B8 B9 R5 R6 R7 R8 R9 K4 K5 K6 K7 K8 K9 Y4 B4 K4",
    },
    "stock": "K2 Y1",
}
LINES = [
    ["Discard used to open+120", "Okey taken by an opponent+101", "Tiles left+36"],
    ["Partner finished0"],
    ["Never opened+202"],
    ["Finished−101"],
]
TOTALS = [459, -101, 459, -101]


def save_the_rules(host, url):
    host.goto(f"{url}/rooms/new/")
    host.get_by_text("House rules").click()
    on_partner = host.get_by_role("switch", name="Rising on your partner")
    host.get_by_label("Eşli").check()
    expect(on_partner).to_be_hidden()
    host.get_by_label("Katlamalı").check()
    expect(on_partner).to_be_visible()
    expect(host.get_by_label("Number of hands")).to_have_value("5")
    host.get_by_label("Number of hands").fill("1")
    host.get_by_role("radio", name="90").check()
    for name in ("Feeding penalty", "Stolen okey penalty"):
        host.get_by_role("switch", name=name).check()
    host.locator("#set-name").fill("Kahve")
    host.keyboard.press("Enter")
    expect(host.get_by_text("“Kahve” has been saved.")).to_be_visible()


def discard(screen, tile):
    screen.drag(screen.piece(tile), screen.my_pile)
    screen.press("Discard anyway")


def pick_up(screen, pile):
    screen.wait_for_turn()
    pile.click()
    screen.wait_for_tiles(22)


def expect_sheet(page):
    page.get_by_role("button", name="Scores").click()
    for seat, lines in enumerate(LINES):
        expect(page.locator("#sheet tbody td").nth(seat).locator("li")).to_have_text(lines)
    expect(page.locator("#sheet tfoot td")).to_have_text([str(each).replace("-", "−") for each in TOTALS])


def test_four_browsers_play_esli_katlamali_101_from_a_saved_set_and_sheet_record_and_review_agree(
    embedded_site, new_page
):
    url, (host, *guests) = embedded_site.url, (pages := [new_page(**SMALL) for _seat in range(4)])
    sign_up(host, url, "Ev Sahibi")
    save_the_rules(host, url)
    host.goto(f"{url}/rooms/new/?preset=classic")
    host.get_by_role("link", name="Kahve").click()
    press(host, "Create the room")
    table, code = table_id(host), host.locator("#waiting .code").inner_text()
    differences = ["Rising bar", "1 hand", "Feeding penalty", "Stolen okey penalty", "90 seconds a turn"]
    for guest in guests:
        guest.goto(f"{url}/rooms/{code}/")
        expect(guest.locator(".rule-differences strong")).to_have_text(differences)
        guest.get_by_label("I am 18 or older").check()
        press(guest, "Take a seat")
        expect(guest.locator("#waiting .code")).to_be_visible()
    dealing = "from tests.support.table_setter import deal_by_hand; deal_by_hand(table, deal)"
    embedded_site.python(dealing, table=table, deal=DEAL)
    first, second, third, fourth = (Screen(page).wait_for_deal() for page in pages)

    first.sort("Sort runs")
    first.press("Open with 112 / 101")
    first.press("Put it down")
    discard(first, "B12")
    pick_up(second, second.left_pile)
    second.sort("Sort runs")
    second.press("Open with 118 / 113")
    second.drag(second.piece("K10"), second.page.get_by_role("img", name="okey, standing for black 10"))
    discard(second, "R2")
    pick_up(third, third.stock)
    third.press("Rules")
    expect(third.page.locator(".differences li")).to_have_count(len(differences))
    expect(third.page.locator("#rules-in-force")).to_contain_text("needs 119 points")
    third.press("Close")
    discard(third, "K2")
    pick_up(fourth, fourth.stock)
    fourth.sort("Sort runs")
    # The partner's 118 has not raised this seat's bar.
    fourth.press("Open with 128 / 113")
    fourth.press("Finish")

    for page in pages:
        expect(page.locator("#result .score-card .lines li")).to_have_count(sum(map(len, LINES)))
    Screen(guests[0]).press("Close")
    expect_sheet(guests[0])

    with host.expect_download() as download:
        host.locator("#record").click()
    record = json.loads(download.value.path().read_text())
    house = {"rising": True, "hands": 1, "feed_penalty": True, "swap_penalty": True}
    assert record["rules"] == {"preset": "101-teams", **house}
    # These tiles were set by hand, so the deal has no proof.
    del record["deal"]
    assert verify(record).ok
    assert (record["totals"], record["winners"]) == (TOTALS, [1, 3])
    assert replay(record).result.points == (120 + 101 + 36, 0, 202, -101)

    host.locator("#review").click()
    expect(host.locator("#chart g")).to_have_count(4)
    # In this small a window the review lies over the table.
    host.keyboard.press("Escape")
    host.keyboard.press("End")
    expect(host.locator("#caption")).to_contain_text(re.compile("wins?"))
    expect_sheet(host)
