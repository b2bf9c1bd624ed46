"""Members at running tables, and a way to hurry a hand to its end."""

import secrets

from playwright.sync_api import expect

from tests.browser.table.screen import Screen

# Nobody is dealt in with bots, and no place is given up, for being slow on a busy machine.
PATIENT = "fill=300,patience=900,regroup=300"

NEW_MEMBER = """
    from datetime import timedelta
    from django.conf import settings
    from django.utils import timezone
    from economy.bonuses import welcome
    from tests.accounts.people import member
    from tests.support.table_setter import _session_of

    vip_until = timezone.now() + timedelta(days=1) if is_vip else None
    user = member(name, email=f"{name.split()[-1]}@example.com", vip_until=vip_until)
    welcome(user.pk, timezone.now())
    result = {"name": settings.SESSION_COOKIE_NAME, "value": _session_of(user)}
"""
PLAY_OUT = """
    from django.utils import timezone
    from rules_engine import timeout_moves
    from tables.models import Mover
    from tables.play import moves
    from tables.play.changes import changing

    with changing(table_id, timezone.now()) as live:
        while live.state.result is None:
            for move in timeout_moves(live.state):
                moves.play(live, move, Mover.PLAYER)
"""
DEALT_IN = """() => {
  const button = document.querySelector("#deal-now");
  if (button.checkVisibility() && button.ariaPressed === "false") button.click();
  return document.querySelector("#waiting").hidden && !document.querySelector("#result").open;
}"""


class Member(Screen):
    """A new member in the lobby."""

    def __init__(self, site, page, first_name, *, url=None, is_vip=False):
        super().__init__(page)
        self.site, self.url = site, url or site.url
        self.name = f"{first_name} {secrets.randbelow(10**6)}"
        cookie = site.python(NEW_MEMBER, name=self.name, is_vip=is_vip)
        page.context.add_cookies([cookie | {"url": self.url}])
        page.goto(self.url)

    @property
    def table_id(self):
        return self.page.url.split("/")[-2]

    def key(self, control, key="Enter"):
        """Use a control from the keyboard."""
        control = self.page.locator(control) if isinstance(control, str) else control
        expect(control).to_be_visible()
        control.focus()
        expect(control).to_be_focused()
        self.page.keyboard.press(key)

    def play(self, tier=""):
        if tier:
            self.page.locator(f'[name=tier][value^="{tier}"]').press("Space")
        self.key("#play-now")
        expect(self.page.locator("#waiting h2")).not_to_be_empty()

    def play_out(self):
        """Every seat plays the plainest moves, as its own player's."""
        self.site.python(PLAY_OUT, table_id=self.table_id)
        expect(self.result).to_be_visible()

    def go_on(self):
        ended = self.table_id
        expect(self.page.locator("#again")).to_be_focused()
        self.page.keyboard.press("Enter")
        self.page.wait_for_url(lambda url: ended not in url)

    def be_dealt_in(self):
        """A company is dealt at once, unless another table that is short of people is in play."""
        self.page.wait_for_function(DEALT_IN, polling=250)
        self.wait_for_deal()

    def names(self):
        """Who sits where on the screen, from the right round to the left."""
        return [self.seat(place).locator(".name").inner_text() for place in ("right", "across", "left")]
