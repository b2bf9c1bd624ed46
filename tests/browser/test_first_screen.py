"""The lobby on a phone: what is on its first screen, and how its picker answers."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import add_axe, serious_findings
from tests.browser.scripts import function_in
from tests.browser.table.screen import PHONES, UNHURRIED, UPRIGHT

pytestmark = pytest.mark.site_environment(ISTAKA_TIMING=f"{UNHURRIED},fill=300")

A_MEMBER_WITH_A_FRIEND_AT_A_TABLE = """
    from datetime import timedelta
    from secrets import token_hex
    from django.utils import timezone
    from accounts.social.friends import befriend
    from tables.models import Seat
    from tables.running import arriving
    from tests.economy.books import member_with
    from tests.support.table_setter import _session_of
    from tournaments.models import Tournament

    now = timezone.now()
    me, friend = (member_with(300, f"Komşu {token_hex(3)}", last_seen=now) for _ in range(2))
    befriend(me, friend, now)
    befriend(friend, me, now)
    Seat.objects.update(absent_since=now - timedelta(hours=1))
    arriving.play(friend, "classic-teams", "", now)
    Seat.objects.filter(user=friend).update(absent_since=None)
    times = dict.fromkeys(("opens_at", "starts_at", "planned_at"), now + timedelta(hours=5))
    terms = {"name": "Cuma Akşamı Kıraathane Kupası", "rules": {"preset": "51"}, "shares": [100]}
    Tournament.objects.create(**terms, **times, stage="registration")
    result = _session_of(me), friend.username
"""
ON_THE_FIRST_SCREEN = (
    "#play-now, #crowd, #company, .game-tile, .picker .choice, .adult, .lobby-tile, .reasons"
)
OUT_OF_VIEW = """(selector) => [...document.querySelectorAll(selector)].filter((element) => {
  const { top, right, bottom, left, height } = element.getBoundingClientRect();
  return !height || top < 0 || left < 0 || right > innerWidth || bottom > innerHeight;
}).map((element) => element.id || element.className)"""


def lobby_of(site, page, session):
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
    page.goto(site.url)
    expect(page.locator("#company-near")).to_be_visible()
    return page


def test_a_phones_first_screen_has_play_people_friends_the_event_the_bonus_and_the_deal(
    embedded_site, new_page
):
    session, _friend = embedded_site.python(A_MEMBER_WITH_A_FRIEND_AT_A_TABLE)
    page, faults = add_axe(new_page(**UPRIGHT, locale="tr", reduced_motion="reduce")), {}
    for who, cookie in [("visitor", "none"), ("member", session)]:
        lobby_of(embedded_site, page, cookie)
        expect(page.locator("#friends-tile, #event-tile, #bonus-tile, #daily-tile")).to_have_count(4)
        faults[who] = serious_findings(page)
        expect(page.locator(".reasons li")).to_have_count(3 if who == "visitor" else 0)
        for width, height in PHONES:
            page.set_viewport_size({"width": width, "height": height})
            found = page.evaluate(OUT_OF_VIEW, ON_THE_FIRST_SCREEN) + page.evaluate(
                function_in("legibility.js")
            )
            faults[who, width, height] = found
    expect(page.locator("#friends-tile")).to_contain_text("1")
    assert not any(faults.values()), str(faults)


def test_the_picker_follows_the_choice_points_to_company_and_works_by_keyboard(embedded_site, new_page):
    session, friend = embedded_site.python(A_MEMBER_WITH_A_FRIEND_AT_A_TABLE)
    page = lobby_of(embedded_site, new_page(**UPRIGHT), session)
    play, terms = page.get_by_role("button", name="Play now"), page.locator("#terms")

    def radio(name):
        return page.get_by_role("radio", name=name)

    radio("Amateur 100").check()
    expect(terms).to_have_text("Prize 380, after a fee of 20", use_inner_text=True)
    radio("Çanak").check()
    expect(radio("Hand after hand")).to_be_disabled()
    expect(radio("Whole match About 20 min")).to_be_checked()
    expect(terms).to_have_text("Not enough chips.", use_inner_text=True)
    expect(play).to_be_disabled()
    page.keyboard.press("ArrowRight")
    expect(radio("Okey 51")).to_be_checked()
    expect(radio("Hand after hand")).to_be_checked()

    page.locator("#friends-tile").press("Enter")
    expect(page.locator("#friends li")).to_have_text(re.compile(f"{friend}.*Partnership Okey.*Join"))
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Partnership Okey · Free · 1 person").press("Enter")
    expect(radio("Partnership Okey 1 person")).to_be_checked()
    expect(page.locator("#company")).to_have_text("Here now: 1 person", use_inner_text=True)
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile(r"/tables/\w+/$"))
    page.goto(embedded_site.url)
    expect(radio("Partnership Okey 2 people")).to_be_checked()
