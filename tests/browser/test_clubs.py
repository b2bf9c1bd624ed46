"""A club's page in Chromium: its emblem as it is chosen, and its parts as they change."""

from playwright.sync_api import expect

from tests.browser.table.screen import UPRIGHT
from tests.browser.test_accounts import press, sign_up


def test_a_member_watches_their_club_come_alive_and_joins_its_table_in_one_tap(embedded_site, new_page):
    owner, fellow, url = new_page(), new_page(**UPRIGHT), embedded_site.url
    name = sign_up(owner, url, "Kemal")
    owner.goto(f"{url}/clubs/new/")
    owner.get_by_label("The club's name").fill("Moda Kahvesi")
    for part in ("Rosette", "Anchor", "Purple"):
        owner.get_by_role("radio", name=part).check()
    chosen = owner.locator(".emblem-picker > .row .emblem").evaluate("svg => svg.outerHTML")
    press(owner, "Found the club")
    assert "".join(owner.locator(".emblem").evaluate("svg => svg.outerHTML").split()) == "".join(
        chosen.split()
    )

    sign_up(fellow, url, "Emel")
    fellow.goto(owner.locator(".club-address").inner_text())
    press(fellow, "Join the club")
    expect(fellow.locator(".club-faces")).to_contain_text(name)
    owner.goto(f"{fellow.url}announce/")
    owner.get_by_label("Announcement").fill("Tea at five")
    press(owner, "Post it")
    press(owner, "Sit down")
    expect(fellow.get_by_text("Tea at five")).to_be_visible()
    press(fellow, "Sit")
    expect(fellow.get_by_role("heading", name="Moda Kahvesi")).to_be_visible()
    assert fellow.url == owner.url
    expect(owner.get_by_label("List it in the lobby")).to_be_hidden()
