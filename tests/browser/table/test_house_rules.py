"""The table under house rules. The indicator is yellow 7, so that is the twin, and the okey is yellow 8."""

import pytest
from playwright.sync_api import expect

from tests.browser.table.screen import LAPTOP, UNHURRIED, lay, sit
from tests.support.tables import set_table

pytestmark = pytest.mark.site_environment(ISTAKA_TIMING=UNHURRIED)

RULES = {
    "preset": "101-teams",
    "hands": 1,
    "big_opening": 105,
    **dict.fromkeys(("feed_penalty", "swap_penalty", "put_back_penalty", "add_limit", "twin_pair"), True),
}
RACKS = {
    0: "R11 R12 R13 B11 Y8 B13 K11 K12 K13 Y9",
    1: "Y9 Y1 Y1 Y3 Y3 K2 K2 Y7 K5 R10 R9 R8 B12 B1 R1 K7 Y5 B3 R3 Y11 Y13",
}


def test_the_table_warns_of_each_cost_and_the_sheet_gives_each_its_line(embedded_site, new_page):
    table = set_table(embedded_site, people=(0, 1, 2, 3), rules=RULES, indicator="Y7", racks=RACKS)
    screen = sit(table, new_page(**LAPTOP), 1)
    with table.connect(0) as left, table.connect(2), table.connect(3):
        lay(left, "run R11 R12 R13", "run B11 Y8 B13", "run K11 K12 K13")
        left.play("discard", tile="Y9")
        screen.wait_for_turn()
        screen.left_pile.click()
        screen.wait_for_tiles(22)
        screen.press("Put back")
        expect(screen.button("Put back for +101")).to_be_visible()
        screen.press("Cancel")

        screen.sort("Sort pairs")
        screen.press("Pairs 5 / 5")
        screen.wait_for_tiles(12)
        screen.drag(screen.piece("R10"), screen.meld(0))
        screen.drag(screen.piece("R9"), screen.meld(0))
        screen.pick_up(screen.piece("R8"), screen.meld(0))
        expect(screen.page.locator(".meld.takes")).to_have_count(0)
        screen.page.mouse.up()
        expect(screen.toast).to_contain_text("at most 2 tiles in a turn")
        screen.drag(screen.piece("B12"), screen.meld(1))
        screen.drag(screen.piece("Y8"), screen.meld(2))
        expect(screen.question).to_contain_text("If an opponent swaps it out, you pay 101.")
        screen.press("Put it down")

        screen.drag(screen.piece("R8"), screen.my_pile)
        expect(screen.question).to_contain_text("costs you 101 points")
        expect(screen.question).to_contain_text("you pay 80, or 160 for pairs")
        screen.press("Cancel")

        screen.pick_up(screen.piece("K7"), screen.my_pile)
        expect(screen.page.locator('.pile[data-place="you"] .caption')).to_have_text("Risk +70")
        screen.page.mouse.up()
        expect(screen.question).to_contain_text("you pay 70, or 140 for pairs")
        screen.press("Discard anyway")

        expect(screen.seat("left").locator(".total")).to_have_text("180")
        screen.page.keyboard.press("s")
        expect(screen.page.locator("#sheet .lines li")).to_contain_text(
            ["Big opening", "Discard used to open", "Okey taken by an opponent"]
        )
