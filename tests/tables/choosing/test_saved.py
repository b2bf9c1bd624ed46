"""A member's rule sets, and the links that carry them."""

import re
from html import unescape

import pytest
from django.utils import timezone

from accounts.membership import erasure, export
from tables.choosing import saved
from tables.models import RuleSet, Table
from tests.accounts.people import member
from tests.tables.learn.tools.test_score_sheet import Form

pytestmark = pytest.mark.django_db
FRIDAY = {"preset": "101", "teams": "on", "swap_penalty": "on", "clock": "90", "set_name": "<b>Cuma</b>"}
RULES = {"preset": "101-teams", "swap_penalty": True}


@pytest.fixture
def owner(client):
    client.force_login(user := member())
    return user


def save(client, **changes):
    return client.post("/rule-sets/save/", FRIDAY | {"page": "room_create"} | changes, follow=True)


def test_saving_comes_back_to_the_form_as_it_was(client, owner):
    page = save(client, listed="on")
    assert "<b>Cuma" not in page.text
    client.post("/rooms/new/", Form(page.text).answers)
    table = Table.objects.get()
    assert (table.rules, table.turn_seconds, table.policy.is_listed) == (RULES, 90, True)


def test_a_link_shows_a_set_to_anybody_and_outlives_it(client, owner):
    save(client)
    link = unescape(re.search(r'href="([^"]*/rule-sets/link/[^"]*)"', client.get("/rule-sets/").text)[1])
    client.post(f"/rule-sets/{owner.rule_sets.get().pk}/delete/")
    assert not RuleSet.objects.exists()
    client.logout()
    page = client.get(link).text
    assert all(words in page for words in ("&lt;b&gt;Cuma", "Stolen okey penalty", "90 seconds a turn"))
    client.force_login(friend := member())
    client.post("/rule-sets/save/", Form(client.get(link).text).answers)
    assert friend.rule_sets.values_list("name", "rules", "turn_seconds").get() == ("<b>Cuma</b>", RULES, 90)


def test_a_link_that_cannot_be_played_says_why(client):
    assert "(colours) is not an option" in client.get("/rule-sets/link/?preset=51&colours=on").text
    assert "no such game" in client.get("/rule-sets/link/?preset=rummy").text


def test_a_refusal_loses_neither_a_set_nor_what_was_chosen(client, owner, monkeypatch):
    monkeypatch.setattr(saved, "MOST_SETS", 1)
    save(client)
    assert "has been saved" in save(client).text
    for name, says in (("<B>CUMA</B>", "other rules called"), ("Pazar", "keep 1 rule sets"), (" ", "a name")):
        page = save(client, set_name=name, hands=9).text
        assert says in page
        assert Form(page).answers["hands"] == "9"
    assert owner.rule_sets.get().rules == RULES


def test_only_its_owner_deletes_a_set_and_the_download_and_deletion_reach_it(client, owner):
    save(client)
    client.force_login(member())
    client.post(f"/rule-sets/{owner.rule_sets.get().pk}/delete/")
    [kept] = export.data_of(owner, timezone.now())["rule_sets"]
    assert (kept["name"], kept["rules"], kept["turn_seconds"]) == ("<b>Cuma</b>", RULES, 90)
    erasure.erase(owner.pk, timezone.now())
    assert not RuleSet.objects.exists()
