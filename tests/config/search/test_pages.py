"""The pages that are listed for search engines, and the rest."""

from xml.etree import ElementTree

import pytest
from django.test import Client

from accounts.models import User
from rules_engine import PRESETS
from tables.sockets.language import language_of
from tests.accounts.people import member
from tests.config.search.heads import Head
from tests.support.clubs import make_club
from tests.tables.daily import days

pytestmark = pytest.mark.django_db
SITE = "http://testserver"
NEEDED = ["/", "/tools/score-sheet/", "/tools/rack-checker/", "/daily/", *(f"/rules/{n}/" for n in PRESETS)]


def in_sitemap(client):
    return [
        each.text for each in ElementTree.fromstring(client.get("/sitemap.xml").content).findall("*/{*}loc")
    ]


def language(response):
    assert f'<html lang="{response["Content-Language"]}">' in response.text
    return response["Content-Language"]


def test_a_crawler_reads_each_page_of_the_sitemap_in_its_language_and_is_given_no_account():
    for preset in ("101", "classic"):
        days.deal_of(preset)
    addresses, words = in_sitemap(Client()), set()
    assert {f"{SITE}{prefix}{path}" for path in NEEDED for prefix in ("", "/tr", "/en")} <= set(addresses)
    for address in addresses:
        page, path = Client().get(address), address.removeprefix(SITE).removeprefix("/tr").removeprefix("/en")
        head = Head(page)
        assert (page.status_code, language(page)) == (200, "tr" if "/tr/" in address else "en")
        others = {"tr": f"{SITE}/tr{path}", "en": f"{SITE}/en{path}", "x-default": SITE + path}
        assert head.links == {"canonical": address, **others}
        assert "X-Robots-Tag" not in page
        assert "robots" not in head.meta
        words |= {head.meta["og:title"], head.meta["description"]}
    assert len(words) == len(addresses) // 3 * 4
    assert not User.objects.exists()


def test_a_turkish_title_is_what_a_player_would_search_for(client):
    assert "<title>101 Okey nasıl oynanır? Kurallar ve puanlama · Istaka" in client.get("/tr/rules/101/").text


def test_a_languages_address_overrules_the_reader_and_a_plain_one_follows_them(client):
    turkish = {"Accept-Language": "tr"}
    assert language(client.get("/en/rules/", headers=turkish)) == "en"
    assert language(client.get("/rules/", headers=turkish)) == "tr"
    client.cookies["django_language"] = "en"
    assert language(client.get("/tr/rules/")) == "tr"
    assert language(client.get("/rules/", headers={**turkish, "Referer": f"{SITE}/tr/"})) == "en"


@pytest.mark.parametrize(("referrer", "kept"), [(f"{SITE}/tr/?a=b", "tr"), ("http://other.test/tr/", "en")])
def test_one_who_goes_on_from_a_languages_address_keeps_its_language(client, referrer, kept):
    assert language(client.get("/terms/", headers={"Referer": referrer, "Host": "testserver"})) == kept
    assert language(client.get("/rules/")) == kept


def test_what_a_page_fetches_and_its_socket_are_in_its_language(client):
    client.cookies["django_language"] = "en"
    asked = {"Referer": f"{SITE}/tr/tools/rack-checker/", "Host": "testserver", "X-Fragment": "1"}
    answer = client.get("/tools/rack-checker/", headers=asked)
    assert (answer["Content-Language"], "django_language" in answer.cookies) == ("tr", False)
    scope = {"headers": [], "cookies": {"django_language": "en"}}
    assert [language_of(scope | {"query_string": q}) for q in (b"language=tr", b"language=x")] == ["tr", "en"]


def test_the_language_switch_leaves_a_languages_address(client):
    answer = client.post("/language/", {"language": "en", "next": "/tr/tools/rack-checker/?a=b"})
    assert answer.url == "/tools/rack-checker/?a=b"


def test_only_a_listed_page_has_a_languages_address(client):
    assert client.get("/tr?a=b").url == "/tr/?a=b"
    for path in ("/tr/wallet/", "/tr/admin/", "/de/", "/tr/rules/99/", "/tr/tr/"):
        assert client.get(path).status_code == 404


def test_the_age_check_still_stands_before_play(client):
    assert 'name="adult" required' in client.get("/tr/").text
    assert client.post("/play/", {"preset": "101"}, headers={"Referer": f"{SITE}/tr/"}).url == "/"
    assert not User.objects.exists()


def test_every_other_page_is_kept_out_of_search(world, client):
    room, club = world.open_room().table, make_club()
    for path in (f"/rooms/{room.code}/", f"/clubs/{club.pk}/", f"/players/{member().pk}/", "/leaderboards/"):
        page = client.get(path)
        assert (page.status_code, page["X-Robots-Tag"], Head(page).meta["robots"]) == (200, *["noindex"] * 2)
        assert Head(page).links == {}


def test_a_public_site_is_listed_under_its_one_address(client, settings):
    settings.HTTPS, settings.SITE_URL = True, "https://okey.example"
    assert "\nSitemap: https://okey.example/sitemap.xml\n" in client.get("/robots.txt").text
    assert "https://okey.example/tr/" in in_sitemap(client)
    assert Head(client.get("/tr/?from=chat")).links["canonical"] == "https://okey.example/tr/"
