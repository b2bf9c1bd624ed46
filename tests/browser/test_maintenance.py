"""A banner reaches open pages and tables, and says why no hand follows."""

import pytest
from playwright.sync_api import expect

from tests.browser.scripts import function_in
from tests.browser.table.running import PATIENT, Member
from tests.browser.table.screen import SIDEWAYS, UNHURRIED

pytestmark = pytest.mark.site_environment(ISTAKA_TIMING=f"{UNHURRIED},{PATIENT}")

PUT_UP = """
    from datetime import timedelta
    from django.utils import timezone
    from config.models import Banner

    now = timezone.now()
    times = {"starts_at": now, "deals_stop_at": now, "ends_at": now + timedelta(hours=1)}
    Banner.objects.create(text_tr="Yeni sürüm", text_en="A <b>new</b> version", **times)
"""
TAKE_DOWN = "from config.models import Banner; Banner.objects.all().delete()"


def test_a_banner_comes_and_goes_with_no_request_and_covers_nothing(embedded_site, new_page):
    site, reader, requests = embedded_site, new_page(), []
    reader.goto(f"{site.url}/rules/", wait_until="networkidle")
    reader.on("request", lambda request: requests.append(request.url))
    player = Member(site, new_page(**SIDEWAYS | {"locale": "tr"}), "Ayla")
    player.play()
    player.key("#deal-now")
    player.wait_for_deal()
    player.wait_for_turn()
    banner, again = player.page.locator("#site-banner"), player.page.locator("#again")
    try:
        site.python(PUT_UP)
        expect(reader.locator("#site-banner")).to_contain_text("A <b>new</b> version")
        expect(banner).to_contain_text("Yeni sürüm")
        expect(player.page.locator(".speech, .bubble")).to_have_count(0)
        assert player.page.evaluate(function_in("legibility.js")) == []
        banner.get_by_role("button").click()
        expect(banner).to_be_hidden()
        player.play_out()
        expect(player.result).to_contain_text("yeni el dağıtılmıyor")
        expect(again).to_be_hidden()
    finally:
        site.python(TAKE_DOWN)
    expect(reader.locator("#site-banner")).to_be_hidden()
    expect(again).to_be_visible()
    assert requests == []
