"""From the lobby to a table and back, by clicks in Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.table.screen import LAPTOP, UNHURRIED, UPRIGHT, Screen
from tests.browser.test_accounts import press, sign_up

pytestmark = pytest.mark.site_environment(ISTAKA_TIMING=f"{UNHURRIED},fill=300")

DEAL_A_WINNING_RACK = """
    from django.utils import timezone
    from rules_engine import Rules
    from tables.seats import occupants
    from tables.play.changes import changing
    from tests.support.table_setter import _start, _whole_deal

    with changing(table_id, timezone.now()) as live:
        live.table.rules = {"preset": "classic", "hands": 1}
        live.seats[0].number = 0
        live.seats[0].save()
        for number in live.free_numbers:
            occupants.seat_bot(live, number)
        rack = "R1 R2 R3 B5 B6 B7 K9 Y9 R9 B9 K11 K12 K13 K1 Y2"
        _start(live, [""] * 4, _whole_deal(Rules.from_dict(live.table.rules), "Y7", {"0": rack}, ""))
"""


def table_id(page):
    page.wait_for_url(re.compile(r"/tables/\w+/$"))
    return page.url.split("/")[-2]


def test_a_visitor_is_at_a_table_in_three_clicks_and_the_lobby_offers_the_way_back(embedded_site, new_page):
    page = new_page(**UPRIGHT)
    page.goto(embedded_site.url)
    page.get_by_label("I am 18 or older").check()
    press(page, "Play the computer")
    press(page, "Start")
    screen = Screen(page).wait_for_deal()
    rack = screen.slots()
    assert len(screen.order()) == 22
    page.goto(embedded_site.url)
    page.get_by_role("link", name="Back to your table").click()
    assert screen.wait_for_deal().slots() == rack


def test_the_table_list_shows_a_new_table_by_itself_and_seats_a_visitor(embedded_site, new_page):
    watcher, player = new_page(), new_page()
    for page in (watcher, player):
        page.goto(embedded_site.url)
        page.get_by_label("I am 18 or older").check()
    player.get_by_role("radio", name="Okey 51").check()
    player.get_by_role("radio", name="Whole match").check()
    press(player, "Play now")
    watcher.locator(f"#sit-{table_id(player)}").click()
    assert table_id(watcher) == table_id(player)
    expect(player.locator("#waiting").get_by_text("Empty seat")).to_have_count(2)


def test_a_new_member_claims_the_bonus_wins_a_staked_match_and_sees_the_payout(site, new_page):
    page = new_page(**LAPTOP)
    sign_up(page, site.url, "Kazanan")
    press(page, "Daily bonus Claim 200 chips")
    expect(page.locator(".balance")).to_have_text("5,200")
    page.get_by_role("radio", name="Classic Okey").check()
    page.get_by_role("radio", name="Whole match").check()
    page.get_by_role("radio", name="Rookie 100").check()
    expect(page.locator("#terms")).to_have_text("Prize 380, after a fee of 20", use_inner_text=True)
    press(page, "Play now")
    played = table_id(page)
    expect(page.get_by_text("Stake: 100 chips")).to_be_visible()
    site.python(DEAL_A_WINNING_RACK, table_id=played)

    screen = Screen(page).wait_for_deal()
    screen.press("Leave")
    expect(screen.question).to_contain_text(re.compile(r"stake of 100 chips.*about \d+ rating.*your league"))
    screen.question.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name=re.compile("^Finish")).click()
    expect(screen.result).to_be_visible()
    page.goto(f"{site.url}/wallet/")
    expect(page.locator("#balance")).to_have_text("5,480")
    entries = page.locator("tr").filter(has=page.locator(f'a[href="/tables/{played}/"]'))
    expect(entries).to_contain_text(["+380", "100"])

    page.goto(site.url)
    expect(page.get_by_role("radio", name="Rookie 100")).to_be_checked()
    press(page, "Play now")
    site.python(f"{DEAL_A_WINNING_RACK}        live.people[0].turns = 9\n", table_id=table_id(page))
    page.get_by_role("button", name=re.compile("^Finish")).click()
    expect(screen.result).to_contain_text(
        re.compile("not your win.*fewer than half of your turns", re.DOTALL)
    )
    assert json.loads(site.manage("audit", "--json").stdout)["ok"]


def test_a_member_and_a_guest_play_in_a_private_room_with_changed_options(embedded_site, new_page):
    host, guest = new_page(**LAPTOP), new_page(**UPRIGHT)
    sign_up(host, embedded_site.url, "Ev Sahibi")
    host.get_by_role("link", name="Create a private room").click()
    host.get_by_label("Classic Okey").check()
    host.get_by_label("Eşli").check()
    host.get_by_text("House rules").click()
    press(host, "30")
    host.get_by_role("switch", name="Seven pairs finish").uncheck()
    press(host, "Create the room")
    code = host.locator("#waiting .code").inner_text()

    guest.goto(embedded_site.url)
    guest.get_by_label("Room code").fill(f"{code[:3]} {code[3:]}".lower())
    press(guest, "Join")
    guest.get_by_label("I am 18 or older").check()
    press(guest, "Take a seat")
    expect(guest.get_by_text("Seven pairs finish: off")).to_be_visible()

    press(host, "Remove")
    press(host, "Invite friends")
    expect(host.get_by_text("Invite back")).to_be_visible()
    press(host, "Invite back")
    expect(host.locator("#invite")).to_contain_text("may come back")
    host.keyboard.press("Escape")
    guest.goto(f"{embedded_site.url}/rooms/{code}/")
    press(guest, "Take a seat")

    guest.locator('[data-chair="2"]').get_by_role("button", name="Sit here").click()
    expect(host.locator('[data-chair="2"]')).to_contain_text("partner")
    for seat in (1, 3):
        host.locator(f'[data-chair="{seat}"]').get_by_role("button", name="Add a bot").click()
    press(host, "Start the match")

    mine, theirs = Screen(host).wait_for_deal(), Screen(guest).wait_for_deal()
    expect(mine.seat("you")).to_contain_text("30")
    plain = host.locator("#rack [data-piece]:not(.wild)").first
    mine.drag(plain, mine.my_pile)
    theirs.wait_for_turn()
    theirs.stock.tap()
    expect(theirs.pieces).to_have_count(15)


def test_play_now_and_every_link_of_the_header_are_in_view_on_a_small_screen(embedded_site, new_page):
    page = new_page()
    page.goto(embedded_site.url)
    for width, height in [(360, 560), (1366, 520)]:
        page.set_viewport_size({"width": width, "height": height})
        for control in [page.get_by_role("button", name="Play now"), *page.locator(".site-nav a").all()]:
            expect(control).to_be_in_viewport(ratio=1)
