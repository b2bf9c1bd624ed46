"""What holds for every list in the admin, whichever app it comes from."""

import html
import re

import pytest
from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.admin_lists import OneRow
from economy.models import Supply, Tier
from tests.accounts.moderation.staff import at_the_desk
from tests.config.specimens import add_specimens

pytestmark = pytest.mark.slow

# The supply is a table of sums, which is chosen by date.
LISTS = {
    model: reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
    for model, page in admin.site._registry.items()
    if not isinstance(page, OneRow) and model is not Supply
}


def rows_and_queries(desk, address):
    with CaptureQueriesContext(connection) as queries:
        rows = len(desk.get(address).context["cl"].result_list)
    return rows, len(queries)


def test_no_list_takes_more_queries_as_it_grows(world):
    desk = at_the_desk(None)
    for _ in range(2):
        add_specimens(world)
    desk.get("/admin/")
    before = {model: rows_and_queries(desk, address) for model, address in LISTS.items()}
    for _ in range(2):
        add_specimens(world)
    desk.get("/admin/")
    after = {model: rows_and_queries(desk, address) for model, address in LISTS.items()}
    unchanged = [model for model in LISTS if after[model][0] == before[model][0]]
    assert unchanged == [Tier], "Give each list a row in `add_specimens`."
    assert [model for model in LISTS if after[model][1] != before[model][1]] == []


def test_every_list_can_be_searched_and_filtered(world):
    desk = at_the_desk(None)
    add_specimens(world)
    for model, address in LISTS.items():
        page = desk.get(address).text
        assert 'id="searchbar"' in page, model
        for typed in ("nothing has this text", "'\"%_\\ 😀", "9" * 30):
            assert desk.get(address, {"q": typed}).context["cl"].result_count == 0, (model, typed)
        filters = re.findall(r"<details data-filter-title.*?</details>", page, re.DOTALL)
        assert filters, model
        for choices in filters:
            last = html.unescape(re.findall(r'href="(\?[^"]*)"', choices)[-1])
            assert desk.get(address + last).status_code == 200, (model, last)


def test_a_second_factor_can_be_neither_read_nor_guessed_at(world):
    desk, player = at_the_desk(None), add_specimens(world)
    factor = player.authenticator_set.get()
    page = desk.get(reverse("admin:mfa_authenticator_change", args=[factor.pk])).text
    assert (player.username in page, factor.data["secret"] in page) == (True, False)
    guess = desk.get(reverse("admin:mfa_authenticator_changelist"), {"data__icontains": "A"})
    assert guess.status_code == 400
