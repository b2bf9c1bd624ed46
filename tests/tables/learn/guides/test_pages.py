import re

import pytest
from django.utils.html import strip_tags

from economy.models import Terms, Tier
from tables.models import Rewards
from tests.config.commands import istaka, one_line_error
from tests.economy.books import member_with
from tests.tournaments.hall import Event

pytestmark = pytest.mark.django_db
POLICIES = ["/terms/", "/guidelines/", "/privacy/", "/support/"]


def main_of(client, address):
    response = client.get(address)
    assert response.status_code == 200, address
    return response.content.decode().partition("<main")[2].partition("</main>")[0]


def words(client, address):
    return " ".join(strip_tags(main_of(client, address).replace("><", "> <")).split())


def test_a_visitor_can_follow_every_link_from_the_first_page_of_the_rules(client):
    links = re.findall(r'href="(/[^"]*)"', main_of(client, "/rules/"))
    assert len(links) == 19
    assert {link: client.get(link).status_code for link in links} == dict.fromkeys(links, 200)
    assert client.get("/rules/rummy/").status_code == 404


def test_the_comparison_gives_each_games_own_figures(client):
    page = words(client, "/rules/compare/")
    assert "Okey 51 14 Each alone 51 points or 4 pairs Yes No No After 5 hands Lowest total" in page
    assert "Okey 101 21 Each alone 101 points or 5 pairs No No 101 At 1,000 points Lowest total" in page
    assert "Partnership Okey 14 Two against two No opening No Yes No At 0, counting down from 20" in page


def test_the_guides_follow_the_sites_settings(client, settings):
    settings.TABLE_TIMING, settings.LABEL_BOTS = "turn=40,hold=90,fill=7", True
    settings.LEAGUE_CHIPS = [(7777, 60, 30)] * 5
    Terms.objects.update(fee_percent=10, daily_bonus=0, bot_winnings_limit=1234)
    Tier.objects.filter(slug="rookie").update(stake=50)
    Tier.objects.filter(slug="elite").update(is_open=False)
    Rewards(pk=1, sp_first=33).save()
    clocks, bots, chips, leagues = (
        words(client, f"/rules/{page}/") for page in ("clocks", "bots", "chips", "leagues")
    )
    assert all(part in clocks for part in ("You have 40 seconds", "waits 90 seconds"))
    assert all(part in bots for part in ("about 7 seconds", "marked as bots", "1,234 chips ahead"))
    assert all(part in chips for part in ("a fee of 10%", "Rookie 50 180 194"))
    assert not any(part in chips for part in ("Elite", "daily bonus"))
    assert all(part in leagues for part in ("7,777", "33, 10, 5 or 2"))


@pytest.mark.parametrize("address", POLICIES)
def test_a_policy_names_the_operator_or_says_that_none_is_named(client, settings, address):
    assert "has not published a name or an address" in words(client, address)
    settings.OPERATOR = {"name": "Okey <Club>", "address": "1 Quay\nIzmir", "email": "help@okey.example"}
    page = main_of(client, address)
    assert all(
        part in page for part in ("Okey &lt;Club&gt;", "1 Quay<br>Izmir", '"mailto:help@okey.example"')
    )
    assert "has not published" not in page


@pytest.mark.slow
def test_an_operators_email_that_is_none_is_named_at_start_up(tmp_path):
    done = istaka("diffsettings", ISTAKA_DATA_DIR=tmp_path, ISTAKA_OPERATOR_EMAIL="Okey Club")
    assert "ISTAKA_OPERATOR_EMAIL" in one_line_error(done)


def test_wherever_chips_are_got_or_spent_the_page_itself_says_that_they_are_not_money(client, world):
    notice = "For adults of 18 and over. Chips have no money value."
    assert notice in words(client, "/accounts/signup/")
    event = Event(world, fee=100)
    client.force_login(member_with(1000))
    for address in ("/", "/wallet/", "/shop/", event.row.get_absolute_url()):
        assert notice in words(client, address), address
