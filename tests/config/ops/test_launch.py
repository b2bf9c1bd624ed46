"""The launch checklist, and an operator's way from a fresh site through its first maintenance."""

import re
import tempfile
from datetime import timedelta
from pathlib import Path

import pytest
from django.urls import reverse

from accounts import mail
from accounts.moderation.roles import Role
from config import tasks
from config.local.processes import stop_all
from config.models import Milestone
from config.ops.launch import checklist
from tests.accounts.mail_server import mail_server
from tests.accounts.moderation.staff import DAY, at_the_desk
from tests.accounts.people import confirmed, member
from tests.accounts.test_mail import server  # noqa: F401
from tests.config.commands import CHECKOUT, istaka
from tests.support.sites import ServicesTestSite, wait_for
from tests.support.tables import SetTable

# ruff: noqa: F811


@pytest.fixture
def desk(world, settings):
    settings.DEFAULT_FROM_EMAIL = "Istaka <istaka@okey.example>"
    desk = at_the_desk(Role.ADMIN)
    confirmed(desk.user)
    return desk


def line(world, title):
    return checklist.lines(world.now)[title]


def test_mail_is_done_once_the_server_has_taken_a_test_of_todays_settings(world, desk, server, settings):
    assert "not been tested" in line(world, "Mail").finding
    for _twice in range(2):
        desk.post(reverse("admin:test_mail"))
    assert "is waiting" in line(world, "Mail").finding
    mail.send_due(lambda: world.now)
    assert [each["To"] for each in server.received] == [desk.user.email]
    tasks.keep_watch()
    world.traveller.shift(9 * DAY)
    assert line(world, "Mail").remedy == ""
    settings.EMAIL_HOST_PASSWORD = "another"
    assert "not been tested" in line(world, "Mail").finding


def test_one_address_that_is_put_off_does_not_undo_the_test_mail(world, desk, server):
    server.answers["@mistyped.example"] = "450 later"
    mail.queue("a@mistyped.example", "Hello", "Hello", None, world.now)
    desk.post(reverse("admin:test_mail"))
    mail.send_due(lambda: world.now)
    assert line(world, "Mail").remedy == ""


@pytest.mark.parametrize(("reply", "finding"), [("550 no", "refused"), ("451 later", "not taking")])
def test_a_test_mail_that_is_given_up_never_passes_for_sent(world, desk, server, reply, finding):
    server.answers["@example.com"] = reply
    desk.post(reverse("admin:test_mail"))
    mail.send_due(lambda: world.now)
    assert finding in line(world, "Mail").finding
    world.traveller.shift(4 * DAY)
    mail.drop_expired(world.now)
    tasks.keep_watch()
    assert "not been tested" in line(world, "Mail").finding


def test_staff_without_a_second_factor_are_named_and_an_old_backup_is_not_enough(world, desk, settings):
    settings.STAFF_NEED_TWO_FACTOR = True
    assert line(world, "Staff's second factor").remedy == ""
    member("Kemal", is_staff=True)
    assert line(world, "Staff's second factor").finding == "These have no second factor: Kemal."
    Milestone.note(checklist.BACKUP, world.now - DAY)
    assert line(world, "Backups").remedy == ""
    world.traveller.shift(timedelta(hours=13))
    assert "istaka backup" in line(world, "Backups").remedy


def test_the_command_names_what_is_unset_before_there_is_a_database(tmp_path):
    done = istaka("check", "--deploy", ISTAKA_DATA_DIR=tmp_path)
    assert done.returncode == 0
    for words in ("EMAIL_URL", "ISTAKA_OPERATOR_NAME", "TURN_URLS", "TWO_FACTOR", "`istaka migrate`"):
        assert words in done.stderr


AT_THE_DESK = """
    from allauth.mfa.totp.internal.auth import SECRET_SESSION_KEY
    from django.test import Client
    from tests.accounts.forms import code_for, sign_in

    desk = Client(headers={"host": "localhost"})
    sign_in(desk, "Operator", password)
    assert desk.get("/admin/").url == "/accounts/2fa/"
    desk.post("/accounts/reauthenticate/", {"password": password})
    desk.get("/accounts/2fa/totp/activate/")
    secret = desk.session[SECRET_SESSION_KEY]
    desk.post("/accounts/2fa/totp/activate/", {"code": code_for(secret)})
    desk.post("/accounts/2fa/reauthenticate/", {"code": code_for(secret)})
    assert desk.post("/admin/test_mail/").url == "/admin/"
    result = desk.cookies["sessionid"].value
"""
ASKING = """
    from django.test import Client

    browser = Client(headers={"host": "localhost"})
    browser.cookies["sessionid"] = session
    result = (browser.post(path, form, follow=True) if form else browser.get(path)).text
"""
SITTING_DOWN = """
    from django.utils import timezone
    from tables.running import arriving
    from tests.accounts.moderation.staff import signed_in
    from tests.economy.books import member_with

    user = member_with(500)
    table = arriving.play(user, "101", "rookie", timezone.now())
    result = table.pk, signed_in(user).cookies["sessionid"].value
"""
PLAYING_OUT = """
    from django.utils import timezone
    from config.ops.demo.matches import play_out
    from rules_engine import verify
    from tables.models import Table
    from tables.store.records import record_of

    play_out(table_id, timezone.now(), timezone.now())
    result = verify(record_of(Table.objects.get(pk=table_id))).deal_proven
"""


@pytest.fixture
def fresh_site():
    with tempfile.TemporaryDirectory(prefix="istaka-site-") as folder:
        site = ServicesTestSite(Path(folder), {"ISTAKA_TIMING": "turn=600,bot_pace=600"})
        try:
            yield site
        finally:
            site.stop()


def unset(site):
    return re.findall(r"istaka\.W00(\d)", site.manage("check", "--deploy").stderr)


@pytest.mark.slow
@pytest.mark.postgres
def test_the_manual_takes_a_fresh_site_to_green_and_through_maintenance_with_no_hand_lost(fresh_site):
    site, manual = fresh_site, (CHECKOUT / "docs/run/launch.md").read_text(encoding="utf-8")
    with mail_server() as smtp:
        site.environment |= dict(re.findall(r"^export (\w+)='(.*)'", manual, re.MULTILINE))
        # The manual's own servers are made up.
        site.environment |= {"EMAIL_URL": f"smtp://127.0.0.1:{smtp.port}", "TURN_URLS": "turn:127.0.0.1"}
        site.environment["DJANGO_SUPERUSER_PASSWORD"] = password = "gösterge-yedi"
        site.begin_test({})
        assert sorted(unset(site)) == ["1", "4", "5"]
        site.manage("createsuperuser", "--no-input", "--username=Operator", "--email=operator@example.com")
        session = site.python(AT_THE_DESK, password=password)

        def ask(path, **form):
            return site.python(ASKING, session=session, path=path, form=form)

        site.manage("backup", "first.jsonl.gz")
        wait_for(lambda: "5 of 5 done" in ask("/admin/"))
        assert ("Istaka: A test mail" in [each["Subject"] for each in smtp.received], unset(site)) == (
            True,
            [],
        )

    table_id, cookie = site.python(SITTING_DOWN)
    table = SetTable(table_id, site.urls, "sessionid", {0: cookie})
    with table.connect() as player:
        player.ask("salt", salt="ab")
        player.ask("deal_now")
        before = player.until(lambda state: state["game"])["game"]
        times = {"starts_at": "2020-01-01", "deals_stop_at": "2020-01-01", "ends_at": "2099-01-01"}
        ask("/admin/config/banner/add/", text_tr="Bakım", text_en="Upgrade", **times)
    stop_all(list(site.processes.values()))
    site.manage("migrate")
    site.start()
    with table.connect() as player:
        assert player.state["game"] == before
        assert site.python(PLAYING_OUT, table_id=table_id)
        assert "Maintenance" in player.ask("again")["message"]
    assert "You can stop the site" in ask("/admin/")
    site.manage("audit")
