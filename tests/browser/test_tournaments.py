"""An event from its scheduling to its prizes, by clicks in Chromium, with a restart in mid-round."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.table.screen import LAPTOP, Screen
from tests.support.sites import wait_for

pytestmark = pytest.mark.site_environment(ISTAKA_TIMING="turn=300,hold=300,gather=300,bot_pace=0")

PHONE = {**LAPTOP, "viewport": {"width": 360, "height": 720}}
PEOPLE = """
    from django.conf import settings
    from secrets import token_hex
    from tests.economy.books import member_with
    from tests.support.table_setter import _session_of
    from tests.tournaments.hall import organiser

    users = [organiser(f"Hakem {token_hex(3)}")]
    users += [member_with(1000, f"Oyuncu {token_hex(3)}") for _ in range(8)]
    result = [(user.pk, {"name": settings.SESSION_COOKIE_NAME, "value": _session_of(user)}) for user in users]
"""
# Two members click. The other six go through the service that the button calls.
BRING_FORWARD = """
    from datetime import timedelta
    from django.utils import timezone
    from accounts.models import User
    from tournaments.entry import entering
    from tournaments.event.changes import changing

    for user in User.objects.filter(pk__in=others):
        getattr(entering, service)(pk, user, timezone.now())
    with changing(pk, timezone.now()) as event:
        event.starts_at, event.break_seconds = timezone.now() + timedelta(minutes=minutes), 1
"""
# The browser's three opponents are not waited for: bots stand in for them, as for anybody who is away.
# The time cap falls in the first hand.
DEAL = """
    from django.utils import timezone
    from tables.seats import presence, starting
    from tables.play.changes import changing
    from tables.models import Seat
    from tests.support.sites import wait_for

    wait_for(Seat.objects.filter(table=table_id, connected=True).exists)
    with changing(table_id, timezone.now()) as live:
        starting.countdown_ended(live)
        live.table.cap_at = live.now
        for seat in live.people:
            if not seat.connected:
                presence.hand_to_bot(live, seat)
"""
PLAY_THE_REST = """
    import random
    from django.utils import timezone
    from tables.models import Seat
    from tournaments.demo import play_out
    from tournaments.models import Match

    for match in Match.objects.filter(tournament=pk):
        Seat.objects.filter(table=match.table_id).update(control="player")
        play_out(match.table_id, timezone.now(), random.Random(0))
"""
PRIZES = """
    from economy.audit import audit
    from tournaments.models import Participant

    assert audit().problems == []
    result = list(Participant.objects.filter(tournament=pk).order_by("-prize").values_list("user", "prize"))
"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def schedule(page, url):
    page.goto(f"{url}/tournaments/")
    page.get_by_role("link", name="Schedule an event").click()
    expect(page.get_by_label("Time zone")).to_have_value("Europe/Berlin")
    page.get_by_label("Name", exact=True).fill("Çarşamba Kupası")
    page.get_by_label("Classic Okey").check()
    page.get_by_text("House rules").click()
    expect(page.get_by_label("Starting points")).to_be_visible()
    tomorrow = datetime.now(ZoneInfo("Europe/Berlin")) + timedelta(days=1)
    start = tomorrow.replace(hour=12, minute=0)
    typed = {"Hands in a round": 2, "Swiss rounds": 1, "Break after": 10, "Entry fee": 100}
    for label, value in (typed | {"Starts": f"{start:%Y-%m-%dT%H:%M}"}).items():
        page.get_by_label(label).fill(str(value))
    press(page, "Schedule it")
    expect(page.get_by_text("Registration open", exact=True)).to_be_visible()
    return start


def test_an_organiser_schedules_and_members_register_check_in_play_and_are_paid(embedded_site, new_page):
    site = embedded_site
    cookies = {user: [cookie | {"url": site.url}] for user, cookie in site.python(PEOPLE)}
    organiser, own, friend, *others = cookies
    desk = new_page(**LAPTOP, timezone_id="Europe/Berlin")
    desk.context.add_cookies(cookies[organiser])
    start = schedule(desk, site.url)
    event, pk = desk.url, int(desk.url.split("/")[-2])

    phone = new_page(**PHONE, timezone_id="Asia/Tokyo")

    def each_presses(button, heading):
        for user in (friend, own):
            phone.context.add_cookies(cookies[user])
            phone.goto(event)
            press(phone, button)
            expect(phone.get_by_role("heading", name=heading)).to_be_visible()

    each_presses("Register", "You are registered")
    expect(phone.locator(".event-progress")).to_contain_text(
        f"{start.astimezone(ZoneInfo('Asia/Tokyo')):%H:%M}"
    )
    site.python(BRING_FORWARD, pk=pk, others=others, service="register", minutes=14)
    expect(desk.locator(".pool")).to_have_text("800")
    expect(desk.get_by_text("Check-in open", exact=True)).to_be_visible()
    each_presses("Check in", "You are checked in")

    phone.goto(f"{site.url}/rules/")
    site.python(BRING_FORWARD, pk=pk, others=others, service="check_in", minutes=0)
    phone.wait_for_url(re.compile("/tables/"))
    expect(desk.get_by_role("link", name="Watch")).to_have_count(2)
    site.python(DEAL, table_id=phone.url.split("/")[-2])
    screen = Screen(phone).wait_for_deal()
    expect(phone.locator("#facts")).to_contain_text("hand 1 of 1")
    screen.wait_for_turn()
    if screen.pieces.count() == 14:
        screen.drag(screen.stock, screen.slot(screen.slots().index(None)))
        screen.wait_for_tiles(15)

    tiles = sorted(screen.order())
    new_page.expect_error("WebSocket|ERR_CONNECTION|ERR_EMPTY|htmx:(sendError|afterRequest)")
    site.restart()
    screen.reload()
    screen.wait_for_turn()
    assert sorted(screen.order()) == tiles
    screen.drag(phone.locator("#rack [data-piece]:not(.wild)").first, screen.my_pile)
    # Not the pile, from which the next seat may have taken the tile already.
    expect(phone.get_by_role("log").get_by_text("discarded").first).to_be_attached()

    site.python(PLAY_THE_REST, pk=pk)
    expect(desk.get_by_role("link", name="Result")).to_have_count(2)
    wait_for(desk.get_by_text("Finished", exact=True).is_visible, seconds=90)
    prizes = site.python(PRIZES, pk=pk)
    assert sum(prize for _user, prize in prizes) == 800
    winner, prize = prizes[0]
    phone.context.add_cookies(cookies[winner])
    phone.goto(event)
    expect(phone.locator("tr.own .prize")).to_have_text(f"+{prize}")
    expect(phone.locator(".site-account")).to_contain_text(f"{900 + prize:,}")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
