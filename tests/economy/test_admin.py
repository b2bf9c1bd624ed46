from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.forms import model_to_dict
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from economy import shop, supply, terms, wallets
from economy.escrow import Escrow, Winner, hold, pay_out
from economy.models import Entry, Transfer
from tests.accounts.people import staff_client
from tests.economy.books import NOW, member_with

pytestmark = pytest.mark.django_db

DAY = timedelta(days=1)


@pytest.fixture
def boss(client):
    return staff_client(client)


def correct(client, user, amount, reason="Lost to a fault"):
    page = reverse("admin:economy_account_correct", args=[user.wallet.pk])
    return client.post(page, {"ticket": "a" * 32, "amount": amount, "reason": reason})


def test_a_correction_is_one_new_entry_with_its_reason_and_author(client, boss):
    user = member_with(100)
    assert [correct(client, user, -30).status_code for _click in range(2)] == [302, 302]
    assert "already made a correction" in correct(client, user, -40).text
    made = Transfer.objects.get(kind="correction")
    assert (wallets.balance(user.pk), made.note, made.author) == (70, "Lost to a fault", boss)


@pytest.mark.parametrize(
    ("amount", "reason", "cause"),
    [
        (-101, "x", "below zero"),
        (0, "x", "change nothing"),
        (5, "  ", "required"),
        (10**20, "x", "less than"),
    ],
)
def test_a_bad_correction_says_why_and_changes_nothing(client, boss, amount, reason, cause):
    user = member_with(100)
    assert cause in correct(client, user, amount, reason).text
    assert wallets.balance(user.pk) == 100


def test_reading_the_books_gives_no_right_to_correct_them_or_to_see_the_supply(client):
    clerk = staff_client(client, is_superuser=False)
    clerk.user_permissions.add(Permission.objects.get(codename="view_account"))
    assert correct(client, member_with(100), 5).status_code == 403
    assert client.get(reverse("admin:economy_supply_changelist")).status_code == 403


@pytest.mark.parametrize("action", ["change", "delete"])
def test_not_even_a_superuser_is_offered_an_edit_of_an_entry(client, boss, action):
    member_with(100)
    page = reverse(f"admin:economy_entry_{action}", args=[Entry.objects.first().pk])
    assert client.post(page, {"amount": 1, "post": "yes"}).status_code == 403


def test_an_admin_changes_the_fees_but_vip_never_pays_more(client, boss):
    page, form = reverse("admin:economy_terms_change", args=[1]), model_to_dict(terms.current())
    assert "cannot pay more" in client.post(page, form | {"fee_percent": 2}).text
    client.post(page, form | {"fee_percent": 8})
    assert terms.current().fee_percent == 8


def test_a_wallet_is_found_by_its_members_name_in_any_case(client, boss):
    user, _other = member_with(1, "IŞIK"), member_with(1)
    found = client.get(reverse("admin:economy_account_changelist"), {"q": "ışık"}).context["cl"].result_list
    assert [account.user for account in found] == [user]


@pytest.mark.parametrize("model", ["account", "entry", "supply", "tier"])
def test_each_list_takes_a_fixed_number_of_queries(client, boss, model):
    counts = []
    for _round in range(3):
        for _member in range(3):
            correct_for = member_with(100)
            wallets.correct(correct_for.pk, 1, "Why", boss.pk, key=f"c{correct_for.pk}", now=NOW)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(reverse(f"admin:economy_{model}_changelist")).status_code == 200
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_the_supply_shows_what_each_day_made_burned_and_left(client, boss):
    user, table = member_with(5000), Escrow("table:abc", "")
    hold(table, user.pk, 100, key="seat", now=NOW)
    hold(table, None, 300, key="bots", now=NOW)
    pay_out(table, 400, [Winner(user.pk, 5)], key="end", now=NOW + DAY)
    shop.buy(user.pk, "copper", NOW + DAY)
    shop.buy(user.pk, "claret", NOW + 3 * DAY)
    day = NOW.date()
    days = client.get(reverse("admin:economy_supply_changelist"), {"until": day + 2 * DAY}).context["days"]
    assert days[:4] == [
        supply.Day(day + 2 * DAY, made=0, burned=0, fees=0, in_wallets=4280, in_escrow=0),
        supply.Day(day + DAY, made=0, burned=1020, fees=20, in_wallets=4280, in_escrow=0),
        supply.Day(day, made=5300, burned=0, fees=0, in_wallets=4900, in_escrow=400),
        supply.Day(day - DAY, made=0, burned=0, fees=0, in_wallets=0, in_escrow=0),
    ]


@pytest.mark.parametrize("until", ["soon", "0001-01-01"])
def test_a_bad_date_for_the_supply_is_named(client, boss, until):
    assert "errorlist" in client.get(reverse("admin:economy_supply_changelist"), {"until": until}).text
