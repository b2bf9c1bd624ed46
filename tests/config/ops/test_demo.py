import json
from datetime import UTC, datetime
from io import StringIO

import pytest
import time_machine
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts.models import Notice, User
from config import data_folder
from config.models import Figures
from config.ops.dashboard import panels, summing
from config.ops.demo import season
from config.ops.demo.people import make_members
from economy.audit import audit
from economy.models import Transfer
from leagues.models import Membership, Result, Week
from rules_engine import verify
from tables.models import Status, Table
from tables.store.records import record_of
from tests.accounts.people import member
from tests.config.ops.recount import recount
from tests.economy.books import member_with
from tournaments.models import Season, Tournament
from tournaments.seasons.table import table_of

pytestmark = pytest.mark.django_db


def demo(*arguments):
    output = StringIO()
    call_command("demo", *arguments, stdout=output)
    return output.getvalue()


def assert_the_dashboard_agrees_with_a_recount():
    assert any(row.hands for row in Figures.objects.all())
    later = timezone.now() + 2 * summing.EVERY
    summing.catch_up(later + summing.LAG)
    period = panels.Period(timezone.localdate(later), 90)
    shown = {panel.title: panel for panel in panels.by_day(period)}
    headlines, hands, people = recount(period.days[-1])
    assert {title: panel.headline for title, panel in shown.items()} == headlines
    assert {game: count for game, count, _percent in shown["Hands by game"].parts} == hands
    assert {row.day: row.people for row in period.counted if row.people} == people


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_the_demo_fills_a_site_that_can_be_signed_in_to_audited_and_verified(client, settings):
    settings.STAFF_NEED_TWO_FACTOR = False
    logins = json.loads(demo("--json"))
    assert list(logins) == ["member", "organiser", "moderator", "admin"]
    assert len({each["password"] for each in logins.values()}) == 4
    assert_the_dashboard_agrees_with_a_recount()
    admin_answers = {}
    for role, login in logins.items():
        client.logout()
        assert client.post("/accounts/login/", login).url == "/"
        for page in ("/", "/wallet/", "/leagues/", "/tournaments/", "/messages/"):
            assert client.get(page).status_code == 200
        admin_answers[role] = [client.get(page).status_code for page in ("/admin/", "/admin/economy/entry/")]
    assert list(admin_answers.values()) == [[403, 403], [403, 403], [200, 403], [200, 200]]
    assert sum(user.has_usable_password() for user in User.objects.all()) == 4

    assert audit().problems == []
    finished = Table.objects.filter(status=Status.FINISHED)
    assert finished.filter(kind="public").count() == season.MATCHES - 1
    evening = finished.filter(kind="running").order_by("round")
    assert [(hand.company, hand.round) for hand in evening] == [(evening[0].company, n) for n in range(4)]
    assert finished.filter(stake__gt=0, seats__prize__gt=0).exists()
    assert all(verify(record_of(table)).deal_proven for table in finished)
    assert list(Week.objects.order_by("pk").values_list("stage", flat=True)) == ["closed", "open"]
    assert Transfer.objects.filter(kind=Transfer.Kind.LEAGUE).exists()
    assert Notice.objects.filter(user__username="member", key__startswith="league:").exists()
    assert Tournament.objects.filter(club=None).exists()
    past, running = Season.objects.order_by("pk")
    assert (bool(past.ended_at), running.ended_at) == (True, None)
    assert [len(table_of(each).events) for each in (past, running)] == [2, 4]
    assert len(table_of(running).tally_of(User.objects.get(username="member").pk).scores) == 4
    assert sorted(running.events.filter(ended_at=None).values_list("stage", flat=True)) == [
        *("playing", "registration", "scheduled")
    ]


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_the_demo_refuses_a_site_that_has_members():
    member()
    with pytest.raises(CommandError, match="This site has members"):
        demo("--json")
    assert User.objects.count() == 1


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_an_interrupted_demo_leaves_the_site_empty(monkeypatch):
    def interrupt(*arguments):
        assert User.objects.exists()
        raise KeyboardInterrupt

    monkeypatch.setattr(season, "play", interrupt)
    with pytest.raises(KeyboardInterrupt):
        demo()
    assert not User.objects.exists()
    assert not Transfer.objects.exists()


def test_the_first_second_of_a_week_still_has_a_closed_and_a_running_one(monkeypatch):
    for week in ("LAST_WEEK", "THIS_WEEK"):
        monkeypatch.setattr(season, week, [season.Round("101", 1)])
    midnight = datetime(2026, 3, 8, 21, tzinfo=UTC)
    with time_machine.travel(datetime(2026, 1, 1, tzinfo=UTC)):
        visitor = member_with(100)
    season.play(make_members(visitor, midnight), midnight, lambda: None)
    assert list(Week.objects.order_by("pk").values_list("stage", flat=True)) == ["closed", "open"]
    assert Membership.objects.filter(rank=None).count() == 4
    assert not Result.objects.filter(ended_at__gt=midnight).exists()


@pytest.mark.sqlite
def test_the_demo_refuses_a_running_embedded_site_with_a_match_in_play(settings, world):
    world.play_computer().arrive()
    with data_folder.held(settings.DATA_DIR), pytest.raises(ImproperlyConfigured, match="already running"):
        demo()
