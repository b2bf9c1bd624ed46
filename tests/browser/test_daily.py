"""Two members play the same deal differently, see each other's scores, and replay both after midnight."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rules_engine import verify
from tests.browser.axe import add_axe, serious_findings
from tests.browser.table.screen import LAPTOP, UNHURRIED, UPRIGHT, Screen

pytestmark = pytest.mark.site_environment(ISTAKA_TIMING=UNHURRIED)

# The lines are those that Medium and Easy play, which the browsers then follow by hand.
TWO_FRIENDS = """
    from secrets import token_hex
    from django.utils import timezone
    from accounts.social.friends import befriend
    from economy.ledger import site_day
    from tables.daily import deals
    from tables.models.daily import DailyDeal
    from tests.accounts.people import member
    from tests.support.table_setter import _session_of
    from tests.tables.daily.days import terms_of

    now = timezone.now()
    terms = terms_of("classic")
    deal, _ = DailyDeal.objects.update_or_create(day=site_day(now), preset="classic", defaults=terms)
    people = [member(f"{name} {token_hex(2)}") for name in ("Ayla", "Baran")]
    befriend(*people, now)
    befriend(*reversed(people), now)
    lines = [deals.played_by(level, deal).moves[0] for level in ("medium", "easy")]
    result = [(each.username, _session_of(each), line) for each, line in zip(people, lines)]
"""
# A running site's clock cannot be turned, so the deal is moved back a day instead.
MIDNIGHT = """
    from django.utils import timezone
    from economy.ledger import site_day
    from tables.daily.deals import DAY
    from tables.models.daily import DailyDeal
    from django.db import transaction

    today = site_day(timezone.now())
    with transaction.atomic():
        DailyDeal.objects.filter(day=today - DAY, preset="classic").delete()
        DailyDeal.objects.filter(day=today, preset="classic").update(day=today - DAY)
    result = str(today - DAY)
"""


def begin(site, page, session):
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
    page.goto(site.url)
    page.locator("#daily-tile").click()
    page.locator("#deal-classic button").click()
    return Screen(page).wait_for_deal()


def follow(screen, line):
    for version, move in enumerate(line):
        if move["seat"]:
            continue
        expect(screen.page.locator(f'body[data-version="{version}"]:not(.busy)')).to_be_attached()
        if move["move"] == "discard":
            screen.drag(screen.piece(move["tile"]), screen.my_pile)
        else:
            buttons = {"draw": screen.stock, "take": screen.left_pile}
            buttons.get(move["move"], screen.page.locator(f"#{move['move']}")).click()
        if version == 0:
            screen.settle()
            screen.reload()


def test_two_members_play_one_deal_compare_scores_and_replay_both_after_midnight(embedded_site, new_page):
    people = embedded_site.python(TWO_FRIENDS)
    names = [name for name, _session, _line in people]
    pages = [add_axe(new_page(**UPRIGHT, locale="tr", reduced_motion="reduce")), new_page(**LAPTOP)]
    racks = []
    for page, (_name, session, line) in zip(pages, people, strict=True):
        screen = begin(embedded_site, page, session)
        racks.append(sorted(screen.order()))
        follow(screen, line)
        page.locator("#after a.primary").click()
        expect(page.locator("#moments li").first).to_be_visible()
    assert racks[0] == racks[1]
    scores = [page.locator("#score .daily-own dd").inner_text().replace(",", ".") for page in pages]
    assert scores == ["+1.7", "−1"]
    for page, shown in zip(pages, (["+1,7", "−1"], scores), strict=True):
        page.reload()
        expect(page.locator("#board .leader")).to_have_text(names)
        expect(page.locator("#board strong")).to_have_text(shown)
        expect(page.locator('a[href*="/lines/"]')).to_have_count(0)
    pages[0].locator("#share").click()
    expect(pages[0].locator("#share-text")).to_be_visible()
    assert serious_findings(pages[0]) == []

    yesterday = embedded_site.python(MIDNIGHT)
    records = []
    for page in pages:
        page.goto(f"{embedded_site.url}/daily/{yesterday}/classic/")
        expect(page.locator('#findings [data-verdict="passed"]')).to_have_count(5)
        with page.expect_download() as download:
            page.locator("#lines a[download]").first.click()
        records.append(json.loads(Path(download.value.path()).read_bytes()))
        for row, name in enumerate(names):
            page.locator('#board a[href*="/lines/"]').nth(row).click()
            expect(page.locator('.seat[data-place="you"]')).to_contain_text(name)
            expect(page.locator("#rack .piece")).to_have_count(15)
            page.go_back()
    assert [verify(record).deal_proven for record in records] == [True, True]
    assert [record["hands"][0]["moves"] for record in records] == [line for _name, _session, line in people]
