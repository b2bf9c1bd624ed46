"""An evening at a running table, on phones, in Turkish, and by keyboard alone."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import add_axe, serious_findings
from tests.browser.scripts import function_in
from tests.browser.table.running import PATIENT, Member
from tests.browser.table.screen import SIDEWAYS, UNHURRIED, UPRIGHT, Screen
from tests.browser.table.test_match import verdicts

pytestmark = pytest.mark.site_environment(ISTAKA_TIMING=f"{UNHURRIED},{PATIENT}")

ILLEGIBLE = function_in("legibility.js")
IN_TURKISH = {"locale": "tr", "reduced_motion": "reduce"}
HALF_A_MINUTE_PASSES = """
    from datetime import timedelta
    from django.db.models import F
    from tables.models import Table

    Table.objects.filter(pk=table_id).update(started_at=F("started_at") - timedelta(seconds=30))
"""
RUN_OUT = """(countdown) => {
  const [now, ahead] = [Date.now, countdown.dataset.until - Date.now()];
  Date.now = () => now() + ahead;
}"""
CHIPS = """
    from accounts.models import User
    from economy import wallets

    user = User.objects.get(username=name)
    result = [wallets.balance(user.pk), wallets.in_escrow(user.pk)]
"""


def assert_readable(screen):
    expect(screen.page.locator(".speech, .bubble")).to_have_count(0)
    assert screen.page.evaluate(ILLEGIBLE) + serious_findings(screen.page) == []


def assert_watches(waiter, player):
    expect(waiter.page.locator("#waiting h2")).to_have_text("Beklerken izliyorsun")
    expect(waiter.page.locator(".outlook")).to_contain_text("aralarına katılabilirsin")
    expect(waiter.page.locator(".seat .name", has_text=player.name)).to_be_visible()
    expect(waiter.page.locator("#rack")).to_be_hidden()


def deal_together(*players):
    """Once they have been brought to one table, they need not sit out its countdown."""
    expect(players[0].page.locator(".chair .name")).to_have_count(len(players))
    players[0].key("#deal-now")
    for player in players:
        player.wait_for_deal()
    assert len({player.table_id for player in players}) == 1


def open_card(player, other):
    player.key(player.button(f"{other.name}: oyuncu kartı"))


def test_strangers_meet_make_friends_and_play_on_and_one_leaves_for_nothing(site, new_page):
    ayla, baran, cem = (
        Member(site, add_axe(new_page(**phone | IN_TURKISH)), name, url=site.urls[number % len(site.urls)])
        for number, (name, phone) in enumerate([("Ayla", UPRIGHT), ("Baran", SIDEWAYS), ("Cem", UPRIGHT)])
    )
    ayla.play("rookie")
    loads = []
    ayla.page.on("request", lambda request: request.is_navigation_request() and loads.append(request.url))
    assert_readable(ayla)
    ayla.key(ayla.button("Hemen dağıt"))
    ayla.wait_for_deal()
    site.python(HALF_A_MINUTE_PASSES, table_id=ayla.table_id)

    # The later one would rather not wait, so has a first hand with bots. The two tables then merge.
    baran.play("rookie")
    assert_watches(baran, ayla)
    expect(baran.page.locator("#waiting .primary:visible")).to_have_text("Onları bekle")
    assert_readable(baran)
    baran.key(baran.button("Hemen dağıt"))
    baran.wait_for_deal()
    ayla.play_out()
    expect(ayla.page.locator("#again")).to_have_text("Sonraki el (20 çip)")
    assert_readable(ayla)
    ayla.go_on()
    assert_watches(ayla, baran)
    baran.play_out()
    baran.go_on()
    deal_together(ayla, baran)
    expect(baran.page.locator("#facts")).to_contain_text("2. el")

    # A turn that came to her now would close an empty chat.
    people = re.compile(f"Sıra sende|{baran.name}")
    expect(ayla.page.locator(".seat.active .name")).to_have_text(people)
    ayla.key("#open-chat")
    ayla.page.locator("#chat-text").press_sequentially("Bol şans\n")
    ayla.page.keyboard.press("Escape")
    expect(baran.page.locator(".speech")).to_have_text("Bol şans")
    open_card(baran, ayla)
    baran.key(baran.page.locator("#treats").get_by_role("button", name=re.compile("Çay")))
    expect(ayla.seat("you").get_by_role("img", name="Çay")).to_be_visible()
    open_card(ayla, baran)
    ayla.key(ayla.button("Arkadaş ekle"))
    expect(baran.page.get_by_role("img", name="Arkadaş olmak istiyor")).to_be_visible()
    open_card(baran, ayla)
    baran.key(baran.button("Arkadaşlık isteğini kabul et"))
    expect(ayla.page.locator("#narration")).to_contain_text("artık arkadaşsınız")
    for player in (ayla, baran):
        player.page.keyboard.press("Escape")

    cem.play("rookie")
    assert_watches(cem, baran)
    before, second_hand = ayla.names(), ayla.table_id
    ayla.play_out()
    ayla.go_on()
    baran.go_on()
    deal_together(ayla, baran, cem)
    [(bot, newcomer)] = [pair for pair in zip(before, ayla.names(), strict=True) if pair[0] != pair[1]]
    assert (bot != baran.name, newcomer) == (True, cem.name)
    expect(baran.page.locator("#chat-log")).to_contain_text("Bol şans")

    baran.page.keyboard.press("q")
    expect(baran.button("El bitince kalk")).to_have_attribute("aria-pressed", "true")
    ayla.play_out()
    expect(baran.button("Ayrıl")).to_be_focused()
    chips, _held = site.python(CHIPS, name=baran.name)
    baran.page.keyboard.press("Enter")
    baran.page.wait_for_url(f"{baran.url}/")
    ayla.go_on()
    cem.go_on()
    cem.be_dealt_in()
    ayla.wait_for_deal()
    assert ayla.table_id == cem.table_id
    assert baran.name not in ayla.names()
    assert site.python(CHIPS, name=baran.name) == [chips, 0]
    ayla.page.keyboard.press("s")
    expect(ayla.page.locator("#tally .mine td").first).to_have_text("3")
    assert_readable(ayla)

    # Four hands took one page, whose address is the last's. Each has its own proof.
    assert loads == []
    rack = ayla.slots()
    ayla.reload()
    assert ayla.slots() == rack
    ayla.page.go_back()
    expect(ayla.page.locator("#play-now")).to_be_visible()
    ayla.page.goto(f"{ayla.url}/tables/{second_hand}/fair/")
    assert list(verdicts(ayla.page).values()) == ["passed"] * 6
    assert json.loads(site.manage("audit", "--json").stdout)["ok"]


def test_a_spectator_is_taken_from_hand_to_hand_and_everybody_keeps_their_place(embedded_site, new_page):
    player = Member(embedded_site, new_page(**SIDEWAYS), "Derya")
    player.play()
    player.key("#deal-now")
    player.wait_for_deal()
    label, button = (player.page.locator(f"#leave-after {part}").bounding_box() for part in ("span", ""))
    assert label["height"] <= button["height"]
    spectator = Screen(add_axe(new_page(**UPRIGHT, reduced_motion="reduce")))
    spectator.page.goto(f"{player.page.url}watch/")
    names = spectator.page.locator(".seat .name")
    expect(names).to_have_count(4)
    before = names.all_inner_texts()
    assert_readable(spectator)

    # A free table goes on by itself.
    player.play_out()
    ended = player.page.url
    expect(spectator.result.locator(".standings li")).to_have_count(4)
    expect(spectator.button("Take a seat")).to_be_focused()
    player.page.locator("#after .countdown").evaluate(RUN_OUT)
    player.page.wait_for_url(lambda url: url != ended)
    spectator.page.wait_for_url(f"{player.page.url}watch/")
    player.be_dealt_in()
    expect(spectator.page.locator("#facts")).to_contain_text("hand 2")
    expect(spectator.result).to_be_hidden()
    expect(names).to_have_text(before)
    expect(spectator.page.locator("#rack")).to_be_hidden()
