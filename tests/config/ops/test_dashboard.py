"""The figures on the admin's first page."""

import re
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.age import site_date
from accounts.membership.erasure import erase, remove_idle_guests
from accounts.models import User
from accounts.moderation import queue
from accounts.moderation.roles import Role
from config import tasks
from config.models import Figures, Visit
from config.ops.dashboard import bars, panels, summing
from tables.models import Table
from tables.store import packing
from tests.accounts.forms import enter_as_guest, sign_up
from tests.accounts.moderation.staff import DAY, at_the_desk, report, signed_in
from tests.accounts.people import guest, member
from tests.economy.books import fund
from tests.tables.review.matches import finished
from tests.tables.running.evening import company, end_hand

MINUTE = timedelta(minutes=1)


def work(world, later=10 * MINUTE):
    """The worker looks, and some time later sums."""
    tasks.keep_watch()
    world.traveller.shift(later)
    summing.catch_up(world.now)


def column(name):
    return list(Figures.objects.order_by("day").values_list(name, flat=True))


def headlines(world):
    period = panels.Period(site_date(world.now), 30)
    return {panel.title: panel.headline for panel in [panels.online(world.now), *panels.by_day(period)]}


def test_a_person_counts_once_a_day_and_is_followed_for_a_day_and_a_week(world):
    ayla, can, _gone = people = [signed_in(user) for user in (guest(), member(), guest())]
    for present in (people, [ayla, can], [], [], [], [], [], [can]):
        for browser in present * 2:
            browser.get("/")
        work(world, DAY)
    assert column("people")[:8] == column("most_online")[:8] == [3, 2, 0, 0, 0, 0, 0, 1]
    shown = headlines(world)
    assert (shown["Back after a day"], shown["Back after a week"]) == ("67% (2 of 3)", "33% (1 of 3)")
    assert not Visit.objects.exists()


def test_a_guest_who_signs_up_is_one_newcomer_one_sign_up_and_one_conversion(world):
    enter_as_guest(browser := Client())
    work(world, DAY)
    sign_up(browser)
    sign_up(Client(), username="Can", email="can@example.com")
    work(world)
    assert [column(name) for name in ("newcomers", "back_after_day")] == [[1, 1], [0, 1]]
    assert [column(name) for name in ("sign_ups", "former_guests")] == [[0, 2], [0, 1]]


def test_the_upgrade_knows_a_former_guest_by_a_deal_from_before_the_sign_up(world):
    early, late = member(), member()
    dealt_at = company(world, [early, late])[0].table.started_at
    User.objects.filter(pk=early.pk).update(date_joined=world.now + DAY)
    import_module("config.migrations.0002_former_guests").find_former_guests(apps, None)
    assert dict(User.objects.values_list("pk", "guest_since")) == {early.pk: dealt_at, late.pk: None}


def test_hands_company_and_waits_are_counted_from_the_tables(world):
    waited = []
    for users in ([guest(), guest()], [guest()]):
        players = company(world, users)
        waited += [(each.table.started_at - each.seat.waiting_since).seconds for each in players]
        end_hand(world, players[0])
        for each in players:
            each.leave()
        world.wait(30)
    company(world, [guest()], preset="101")
    work(world)
    [row] = Figures.objects.all()
    assert (row.hands, row.open_hands, row.shared_hands) == ({"classic": 2}, 2, 1)
    assert row.waits == {str(seconds): waited.count(seconds) for seconds in waited}
    shown = headlines(world)
    assert shown["Hands with two or more people"] == "50% (1 of 2)"
    assert shown["The wait for a deal"] == f"{sorted(waited)[1]} s"


def test_a_past_is_summed_alike_in_any_steps_and_packed_or_not(world, monkeypatch):
    for _day in range(2):
        for _match in range(2):
            table = finished([fund(member(), 300, world.now)])
            Table.objects.filter(pk=table.pk).update(started_at=world.now, ended_at=world.now)
            world.traveller.shift(MINUTE)
        world.traveller.shift(DAY)
    summing.catch_up(world.now)
    at_once = list(Figures.objects.order_by("day").values())
    assert [sum(row["hands"].values()) for row in at_once] == [2, 2, 0]
    assert column("chips_made") == [600, 600, 0]

    assert packing.pack_ended(world.now) == 4
    Figures.objects.all().delete()
    monkeypatch.setattr(summing, "TABLES_AT_ONCE", 1)
    for _run in range(30):
        summing.catch_up(world.now, has_time=iter([True, False]).__next__)
    assert list(Figures.objects.order_by("day").values()) == at_once


def test_a_span_that_two_workers_have_summed_is_added_once(world):
    work(world)
    end_hand(world, company(world, [guest()])[0])
    stale = Figures.objects.get()
    work(world)
    summing._add_span(stale, world.now)
    assert column("hands") == [{"classic": 1}]


def test_removing_guests_and_deleting_members_takes_nothing_from_the_figures(world):
    leaver, idler = member(), guest()
    end_hand(world, company(world, [leaver, idler])[0])
    erase(leaver.pk, world.now)
    work(world, DAY)
    before = Figures.objects.order_by("day").values().first()
    assert (before["people"], before["sign_ups"], before["shared_hands"]) == (2, 1, 1)
    world.traveller.shift(31 * DAY)
    assert remove_idle_guests(world.now) == 1
    work(world)
    assert Figures.objects.order_by("day").values().first() == before
    assert len(column("day")) == 33


def test_a_report_is_open_on_each_day_until_it_is_settled(world):
    filed = report(member())
    world.traveller.shift(2 * DAY)
    queue.settle(member(is_staff=True), filed.pk, queue.Verdict(False), world.now)
    work(world)
    assert column("open_reports") == [1, 1, 0]


@pytest.mark.parametrize(("role", "sees"), [(Role.MODERATOR, False), (Role.ADMIN, True)])
def test_only_admins_see_the_figures_the_checklist_and_the_messages(world, role, sees):
    page = at_the_desk(role).get("/admin/").text
    assert "0 open reports" in page
    marks = ('id="figures"', 'id="checklist"', 'id="regulars"', "contact message", "Put up a banner")
    assert {mark in page for mark in marks} == {sees}


def test_each_figure_says_how_it_is_counted_and_the_page_reads_only_sums(world):
    desk = at_the_desk(Role.ADMIN)

    def read(query=""):
        desk.get("/admin/")
        with CaptureQueriesContext(connection) as queries:
            page = desk.get(f"/admin/{query}").text
        return page, [each["sql"] for each in queries]

    empty, few = read("?days=soon")
    assert "has not caught up" in empty
    for _day in range(3):
        end_hand(world, company(world, [fund(member(), 500, world.now), guest()])[0])
        work(world, DAY)
    page, many = read("?days=365")
    assert len(many) == len(few)
    assert not re.search("tables_(seat|table)|economy_entry|config_visit", " ".join(many))
    assert page.count('class="panel"') == len(re.findall(r'class="method">\w', page)) == 11
    assert "has not caught up" not in page


def test_bars_stand_side_by_side_on_a_round_scale_and_leave_gaps():
    chart = bars.bar_chart([[10, None], [0, 35]])
    assert [mark.value for mark in chart.grid] == [0, 10, 20, 30, 40]
    assert chart.paths == ["M5.00 100V75.00h20.00V100z", "M75.00 100V12.50h20.00V100z"]
