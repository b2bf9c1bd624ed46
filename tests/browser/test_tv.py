"""The TV view on a real screen: nobody signs in, and nobody touches it."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.site_environment(ISTAKA_TIMING="turn=300,hold=300,gather=300,bot_pace=0")

SCHEDULE = """
    from secrets import token_hex
    from types import SimpleNamespace
    from django.utils import timezone
    from tests.accounts.people import member
    from tests.support.clubs import make_club
    from tests.tournaments.tiles.evening import Evening
    from tournaments.desk import tv_links
    from tournaments.tiles import names

    club = make_club(member(f"Kahveci {token_hex(3)}"))
    evening = Evening(SimpleNamespace(now=timezone.now()), by=club.owner, club=club)
    evening.do(names.add, [(f"Oyuncu {number}",) for number in range(60)])
    tv_links.make(evening.row, club.owner)
    result = evening.pk, evening.row.tv_key
"""
AT_THE_DESK = """
    from django.utils import timezone
    from tournaments.desk import tv_links
    from tournaments.models import Tournament
    from tournaments.tiles import rounds

    event = Tournament.objects.get(pk=pk)
    if revoke:
        tv_links.revoke(event, event.organisers.get())
    else:
        rounds.seat(pk, event.organisers.get(), timezone.now(), after=0)
"""


def test_a_closed_clubs_tv_follows_the_evening_and_turns_its_pages_until_its_link_is_revoked(
    embedded_site, new_page
):
    pk, key = embedded_site.python(SCHEDULE)
    tv, asked = new_page(viewport={"width": 1920, "height": 1080}), []
    tv.clock.install()
    tv.goto(f"{embedded_site.url}/tournaments/tv/{key}/")
    expect(tv.get_by_text("Oyuncu 59")).to_be_attached()
    tv.on("request", lambda request: asked.append(request.url))
    embedded_site.python(AT_THE_DESK, pk=pk, revoke=False)
    first, last = (tv.get_by_role("heading", name=f"Table {number}", exact=True) for number in (1, 15))
    expect(first).to_be_in_viewport()
    assert tv.evaluate("parseFloat(getComputedStyle(document.querySelector('article li')).fontSize)") >= 32
    expect(last).not_to_be_in_viewport()
    tv.clock.fast_forward(8000)
    expect(last).to_be_in_viewport()
    expect(tv.get_by_role("timer")).to_contain_text("24:")
    embedded_site.python(AT_THE_DESK, pk=pk, revoke=True)
    expect(tv.get_by_text("no longer")).to_be_visible()
    expect(tv.get_by_text("Oyuncu")).to_have_count(0)
    assert [url for url in asked if "/static/" not in url] == []
