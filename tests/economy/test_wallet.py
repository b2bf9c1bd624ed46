import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from economy import bonuses, members, shop, statement, wallets
from economy.audit import audit
from economy.escrow import Claim, Escrow, Winner, hold, pay_out
from tests.accounts.people import guest, member
from tests.economy.books import NOW, fund, member_with

pytestmark = pytest.mark.django_db


@pytest.fixture
def owner(client):
    user = member_with(5000)
    client.force_login(user)
    return user


def test_the_wallet_shows_the_exact_payout_linked_to_its_match(client, owner, claims):
    table = Escrow("table:abc", "/tables/abc/")
    hold(table, owner.pk, 100, key="seat", now=NOW)
    hold(table, None, 300, key="bots", now=NOW)
    pay_out(table, 400, [Winner(owner.pk, 5)], key="end", now=NOW)
    claims += [Claim("table:next", owner.pk, 500), Claim("table:next", None, 500)]
    page = client.get("/wallet/")
    lines = [(line.what, line.amount, line.balance, line.link) for line in page.context["page"].lines]
    assert lines == [
        ("Winnings", 380, 5280, "/tables/abc/"),
        ("Stake", -100, 4900, "/tables/abc/"),
        ("Welcome chips", 5000, 5000, ""),
    ]
    for text in (
        'id="balance">5,280<',
        'id="in-escrow">500<',
        "+380",
        "−100",
        "after a fee of 20",
        "<polyline",
    ):
        assert text in page.text


def test_paging_meets_each_of_ones_own_entries_once_while_more_arrive(client, owner):
    for chips in range(1, 2 * statement.PAGE_SIZE):
        fund(owner, chips)
    member_with(777)
    seen, before = [], ""
    while before is not None:
        page = client.get("/wallet/", {"before": before}).context["page"]
        seen += [line.amount for line in page.lines]
        before = page.older
        fund(owner, 999)
    assert seen == [*range(2 * statement.PAGE_SIZE - 1, 0, -1), 5000]


@pytest.mark.parametrize("before", ["x", "-1", "9" * 30, "²"])
def test_a_page_that_is_no_number_is_not_found(client, owner, before):
    assert client.get("/wallet/", {"before": before}).status_code == 404


def test_the_wallet_takes_as_many_queries_for_many_entries_as_for_one(
    client, owner, django_assert_num_queries
):
    client.get("/wallet/")
    with CaptureQueriesContext(connection) as first:
        client.get("/wallet/")
    expected = len(first)
    for _entry in range(40):
        fund(owner, 1)
    with django_assert_num_queries(expected):
        client.get("/wallet/")


def test_a_corrections_reason_stays_text(client, owner):
    wallets.correct(owner.pk, -5, "<script>x</script>", member().pk, key="c", now=NOW)
    assert "&lt;script&gt;x" in client.get("/wallet/").text


def test_a_member_with_no_entries_has_an_empty_wallet_and_is_offered_a_refill(client):
    client.force_login(member())
    text = client.get("/wallet/").text
    assert "Nothing here yet" in text
    assert "Take 300 chips" in text


def test_a_guest_is_sent_to_sign_up(client):
    client.force_login(guest())
    assert client.get("/wallet/").url.startswith("/accounts/signup/")


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/", "/"), ("//evil.example/", "/wallet/"), ("shop", "/wallet/"), ("", "/wallet/")],
)
def test_claiming_the_bonus_twice_pays_once_and_stays_on_the_site(client, owner, wanted, reached):
    assert [client.post(reverse("claim_bonus"), {"next": wanted}).url for _click in range(2)] == [reached] * 2
    assert wallets.balance(owner.pk) == 5200


def test_a_download_holds_every_entry_and_item(owner):
    shop.buy(owner.pk, "copper", NOW)
    bonuses.claim_bonus(owner.pk, NOW)
    data = json.loads(json.dumps(members.export(owner)))
    assert (data["balance"], data["items"], data["streak"]["days"]) == (4200, ["copper"], 1)
    assert [entry["amount"] for entry in data["entries"]] == [200, -1000, 5000]


def test_erasure_forgets_items_and_streak_and_leaves_the_ledger_whole(owner):
    shop.buy(owner.pk, "copper", NOW)
    bonuses.claim_bonus(owner.pk, NOW)
    members.erase(owner, NOW)
    data = members.export(owner)
    assert (data["items"], data["streak"], len(data["entries"]), audit().problems) == ([], None, 3, [])
