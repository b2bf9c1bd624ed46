"""On every screen, no text of the table is under 12 pixels, cut off or covered. The okey is yellow 8."""

import pytest
from playwright.sync_api import expect

from tests.browser.scripts import function_in
from tests.browser.table.screen import LAPTOP, UNHURRIED, await_turn, draw_and_discard, lay, sit
from tests.support.tables import set_table

pytestmark = pytest.mark.site_environment(ISTAKA_TIMING=UNHURRIED)

ILLEGIBLE = function_in("legibility.js")
PHONES = [(844, 390), (640, 360), (667, 300), (740, 280), (390, 844), (360, 640)]
LARGER = [(1280, 760), (1280, 1024), (960, 600), (768, 1024)]
# Found and read in one step, since a seat is drawn anew whenever its player comes or goes.
COLOUR = "(selector) => getComputedStyle(document.querySelector(selector)).backgroundColor"
MELD_WIDTH = "Math.floor(document.querySelector('.meld .tile')?.getBoundingClientRect().width)"


class Survey:
    """Gathers every fault before it fails, so that one run shows them all."""

    def __init__(self, screen):
        self.screen, self.faults = screen, {}

    def measure(self, scene, sizes):
        """Returns the width of a meld's tile on each screen."""
        widths = []
        for width, height in sizes:
            faults = self.screen.faults_at(width, height) + self.screen.page.evaluate(ILLEGIBLE)
            if faults:
                self.faults[f"{scene} at {width}x{height}"] = faults
            widths.append(self.screen.page.evaluate(MELD_WIDTH))
        return widths

    def measure_with_chat(self, scene):
        page = self.screen.page
        page.click("#open-chat")
        for size in [*PHONES[1::2], (960, 600)]:
            self.measure(f"{scene} with chat", [size])
            expect(page.locator("#stock:visible, .stack:visible")).to_have_count(5)
        page.click("#open-chat")

    def assert_clean(self):
        assert self.faults == {}


def named_in_turkish(site, table):
    code = """
        from tables.models import Seat
        for seat in Seat.objects.filter(table_id=table, user__isnull=False):
            seat.name = seat.user.username = seat.name.replace("Guest", "Misafir")
            seat.user.save()
            seat.save()
    """
    site.python(code, table=table.id)
    return table


def test_a_crowded_table_of_101_is_legible_and_large_tiles_shrink_no_meld(embedded_site, new_page):
    runs = ["R1 R2 R3", "R4 R5 R6", "R7 R8 R9", "R10 R11 R12 R13", "B7 B8 B9", "B10 B11 B12 B13"]
    pairs = [f"K{number} K{number}" for number in range(1, 11)]
    racks = {0: "Y7 Y1 Y1 Y2 Y2 Y3 Y3 Y4 Y5 Y6 Y8", 1: " ".join(runs), 3: " ".join(pairs)}
    stock = "B1 B1 B2 Y9 Y13 Y12 Y11 Y10"
    rules = {"preset": "101"}
    table = set_table(
        embedded_site, people=(0, 1, 2, 3), rules=rules, indicator="Y7", racks=racks, stock=stock
    )
    screen = sit(named_in_turkish(embedded_site, table), new_page(**LAPTOP, locale="tr"))
    screen.drag(screen.piece("Y7"), screen.my_pile)
    with table.connect(1) as right, table.connect(2) as across, table.connect(3) as left:
        for player, kind, melds in ((right, "run", runs), (across, "", []), (left, "pair", pairs)):
            await_turn(player)
            drawn = player.play("draw")["game"]["rack"][-1]
            if melds:
                lay(player, *(f"{kind} {meld}" for meld in melds))
            player.play("discard", tile=drawn)
        screen.wait_for_turn()
        screen.stock.click()
        screen.wait_for_tiles(22)
        screen.drag(screen.piece("Y9"), screen.my_pile)
        for player in (right, across, left):
            draw_and_discard(player)
        screen.wait_for_turn()
        screen.page.click("#sort-runs")
        expect(screen.page.locator(".bracket span").first).to_be_visible()
        expect(screen.page.locator(".bubble")).to_have_count(0)
        screen.settle()

        survey = Survey(screen)
        plain = survey.measure("101", PHONES + LARGER)
        survey.measure_with_chat("101")
        screen.switch("large-tiles", "left-handed")
        large = survey.measure("101 large", PHONES + LARGER[:1])
    survey.assert_clean()
    assert [(before, after) for before, after in zip(plain, large, strict=False) if after < before] == []
    for number, place in ((0, "right"), (6, "left")):
        seat, meld = screen.seat(place), screen.meld(number)
        assert seat.locator(".name").inner_text() in meld.get_attribute("title")
        colour = screen.page.evaluate(COLOUR, f'.seat[data-place="{place}"] .avatar')
        expect(meld.locator(".owner")).to_have_css("background-color", colour)


def test_a_table_of_canak_and_its_result_are_legible(embedded_site, new_page):
    racks = {0: "R1 R2 R3 B5 B6 B7 K9 Y9 R9 B9 K11 K12 K13 Y7 Y8"}
    table = set_table(
        embedded_site, people=(0, 1, 2, 3), rules={"preset": "canak"}, indicator="Y7", racks=racks
    )
    survey = Survey(sit(named_in_turkish(embedded_site, table), new_page(**LAPTOP, locale="tr")))
    survey.measure("canak", PHONES + LARGER)
    survey.measure_with_chat("canak")
    survey.screen.switch("large-tiles")
    survey.measure("canak large", PHONES)
    survey.screen.page.click("#finish")
    expect(survey.screen.result).to_be_visible()
    survey.measure("canak result", PHONES[1::2])
    survey.assert_clean()
