import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.urls import reverse
from django.utils import timezone

from economy import shop, wallets
from economy.catalogue import ITEMS, Slot, title_text
from economy.ledger import Declined, NotEnoughChips
from economy.models import Terms
from tests.economy.books import NOW, member_with

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("slot", Slot)
def test_each_shelf_has_six_to_buy_and_some_to_win(slot):
    items = [item for item in ITEMS.values() if item.slot is slot]
    assert sum(bool(item.price) for item in items) >= 6
    assert all(bool(item.price) != bool(item.feat) for item in items)
    assert any(item.feat for item in items)


@pytest.mark.parametrize("slot", [Slot.FRAME, Slot.FELT])
def test_the_stylesheet_draws_exactly_what_the_catalogue_lists(slot):
    css = Path(finders.find("css/cosmetics.css")).read_text()
    drawn = set(re.findall(rf'data-{slot}="([\w-]+)"', css))
    assert drawn == {slug for slug, item in ITEMS.items() if item.slot is slot}


def test_only_a_title_has_a_titles_text():
    assert [title_text(slug) for slug in ("pasha", "copper", "withdrawn", "")] == ["Pasha", "", "", ""]


def test_a_double_click_buys_once_and_wears_it(client):
    user = member_with(2000)
    client.force_login(user)
    for _click in range(2):
        page = client.post(reverse("buy_item", args=["copper"]), follow=True)
        assert "Copper is yours." in page.text
    user.refresh_from_db()
    assert (wallets.balance(user.pk), user.frame) == (1000, "copper")


@pytest.mark.parametrize(
    ("slug", "cause"), [("copper", "you have 999"), ("laurel", "has to be won"), ("nothing", "no such item")]
)
def test_a_refused_purchase_says_why_and_changes_nothing(client, slug, cause):
    user = member_with(999)
    client.force_login(user)
    page = client.post(reverse("buy_item", args=[slug]), follow=True)
    assert cause in str(*page.context["messages"])
    assert (wallets.balance(user.pk), shop.owned(user.pk)) == (999, set())


def test_what_was_won_is_never_charged_for():
    user = member_with(1000)
    assert [shop.award(user.pk, "copper"), shop.award(user.pk, "copper")] == [True, False]
    assert not shop.buy(user.pk, "copper", NOW)
    assert wallets.balance(user.pk) == 1000


def test_a_member_wears_only_what_they_own_and_can_take_it_off(client):
    user = member_with(0)
    client.force_login(user)
    shop.award(user.pk, "midnight")
    felts = []
    for route, argument in [("wear_item", "midnight"), ("wear_item", "palace"), ("take_off_item", "felt")]:
        client.post(reverse(route, args=[argument]))
        user.refresh_from_db()
        felts.append(user.felt)
    assert felts == ["midnight", "midnight", ""]
    assert client.post(reverse("take_off_item", args=["password"])).status_code == 404


def test_one_showing_of_the_offer_buys_vip_once_and_the_next_adds_to_it(client):
    user = member_with(50_000)
    client.force_login(user)
    for _visit in range(2):
        order = client.get(reverse("shop")).context["vip_order"].initial
        for _click in range(2):
            client.post(reverse("buy_vip"), order)
    user.refresh_from_db()
    assert wallets.balance(user.pk) == 20_000
    assert round((user.vip_until - timezone.now()) / timedelta(days=1)) == 60


def test_vip_is_sold_only_at_the_price_shown_and_only_to_those_who_can_pay():
    user = member_with(15_500)
    Terms.objects.update(vip_price=16_000)
    with pytest.raises(Declined, match="has changed"):
        shop.buy_vip(user.pk, 15_000, 30, ticket="a", now=NOW)
    with pytest.raises(NotEnoughChips):
        shop.buy_vip(user.pk, 16_000, 30, ticket="a", now=NOW)
    user.refresh_from_db()
    assert (wallets.balance(user.pk), user.vip_until) == (15_500, None)


def test_a_visitor_may_look_and_not_buy(client):
    assert "Nazar bead" in client.get(reverse("shop")).text
    assert client.post(reverse("buy_item", args=["copper"])).url.startswith("/accounts/login/")
