"""The table screen, handled as a player handles it."""

import re

from playwright.sync_api import expect

from tests.support.sites import wait_for

# Animation is drawn in software here, and slowly, so only some tests have it.
ANIMATED = {"viewport": {"width": 1280, "height": 760}}
LAPTOP = {**ANIMATED, "reduced_motion": "reduce"}
SIDEWAYS = {**LAPTOP, "viewport": {"width": 844, "height": 390}, "has_touch": True, "is_mobile": True}
UPRIGHT = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

# Bots move at once, and no clock runs out until a test calls `run_out_clock`.
UNHURRIED = "turn=300,salt=60,bot_pace=0,between_hands=300,arranging=300"

SLOTS = """() => {
  const slots = [...document.querySelectorAll("#rack .slot")].map(() => null);
  for (const piece of document.querySelectorAll("#rack [data-piece]"))
    slots[piece.dataset.at] = piece.firstElementChild.dataset.tile;
  return slots;
}"""
LANDED = """async () => {
  const finite = document.getAnimations().filter((each) => each.effect.getTiming().iterations === 1);
  await Promise.allSettled(finite.map((each) => each.finished));
}"""


class Screen:
    def __init__(self, page):
        self.page = page
        self.stock = page.locator("#stock")
        self.my_pile = page.locator('.pile[data-place="you"] .stack')
        self.left_pile = page.locator('.pile[data-place="left"] .stack')
        self.pieces = page.locator("#rack [data-piece]")
        self.banner = page.locator("#banner")
        self.toast = page.locator("#toast")
        self.question = page.locator("#question")
        self.result = page.locator("#result")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def piece(self, tile):
        return self.pieces.filter(has=self.page.locator(f'[data-tile="{tile}"]')).first

    def slot(self, number):
        return self.page.locator(f'[data-slot="{number}"]')

    def seat(self, place):
        return self.page.locator(f'.seat[data-place="{place}"]')

    def meld(self, number):
        return self.page.locator(f'[data-meld="{number}"]')

    def tiles_in(self, locator):
        return " ".join(locator.locator(".tile").evaluate_all("all => all.map((tile) => tile.dataset.tile)"))

    def slots(self):
        return self.page.evaluate(SLOTS)

    def order(self):
        return [tile for tile in self.slots() if tile]

    def groups(self):
        """The stretches of tiles that touch, such as "R1 R2 R3"."""
        slots = self.slots()
        columns = int(self.page.evaluate("document.body.style.getPropertyValue('--columns')"))
        rows = [slots[start : start + columns] for start in range(0, len(slots), columns)]
        text = " | ".join(" ".join(tile or "|" for tile in row) for row in rows)
        return [group.strip() for group in text.split("|") if group.strip()]

    def wait_for_deal(self):
        expect(self.pieces.first).to_be_visible()
        self.settle()
        return self

    def wait_for_turn(self):
        expect(self.page.locator("body.my-turn:not(.busy)")).to_be_attached()

    def wait_for_tiles(self, count):
        expect(self.pieces).to_have_count(count)
        self.settle()

    def settle(self):
        """Wait until the last move is answered and every tile has landed."""
        expect(self.page.locator("body")).not_to_have_class(re.compile("busy"))
        self.page.evaluate(LANDED)

    def centre(self, locator):
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def pick_up(self, source, over):
        self.settle()
        self.page.mouse.move(*self.centre(source))
        self.page.mouse.down()
        self.page.mouse.move(*self.centre(over), steps=3)

    def drag(self, source, target):
        self.pick_up(source, target)
        self.page.mouse.up()
        self.settle()

    def swipe(self, source, target):
        """Drag with a finger."""
        self.settle()
        (x, y), (to_x, to_y) = self.centre(source), self.centre(target)
        path = [{"x": x + (to_x - x) * step / 4, "y": y + (to_y - y) * step / 4} for step in range(5)]
        touches = [
            ("touchStart", path[:1]),
            *(("touchMove", [point]) for point in path[1:]),
            ("touchEnd", []),
        ]
        session = self.page.context.new_cdp_session(self.page)
        for kind, points in touches:
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        session.detach()
        self.settle()

    def press(self, name):
        self.button(name).click()
        self.settle()

    def sort(self, name):
        before = self.slots()
        self.button(name).click()
        wait_for(lambda: self.slots() != before)
        self.settle()

    def reload(self):
        self.page.reload()
        self.wait_for_deal()


def sit(table, page, seat=0):
    return Screen(table.open(page, seat)).wait_for_deal()


def run_out_clock(site, table):
    code = """
        from django.utils import timezone
        from tables.changes import changing

        with changing(table_id, timezone.now()) as live:
            live.table.clock_ends_at = live.now
    """
    site.python(code, table_id=table.id)


def lay(player, *melds):
    """A socket's player lays melds that are written as "run R1 R2 R3"."""
    return player.play("lay", melds=[{"kind": meld.split()[0], "tiles": meld.split()[1:]} for meld in melds])


def await_turn(player):
    return player.until(lambda state: state["game"] and state["game"]["turn"] == state["you"]["seat"])


def draw_and_discard(player, tile=None):
    await_turn(player)
    drawn = player.play("draw")["game"]["rack"][-1]
    player.play("discard", tile=tile or drawn)
