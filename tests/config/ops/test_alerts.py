"""Staff hear of what needs them, and are not flooded."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import OperationalError
from django.utils import timezone

from accounts.models import Mail
from accounts.moderation import queue
from accounts.moderation.roles import Role
from config import tasks
from config.ops.alerts import audits
from config.ops.alerts.lookout import Lookout
from config.ops.health import WORKERS
from economy import escrow
from tables.store import pulses
from tests.accounts.forms import mailed
from tests.accounts.moderation.staff import at_the_desk, report, told
from tests.accounts.people import confirmed, member

MINUTE = timedelta(minutes=1)


@pytest.fixture
def admin(world):
    return confirmed(at_the_desk(Role.ADMIN).user)


@pytest.fixture
def moderator(world):
    return confirmed(at_the_desk().user)


def test_the_first_report_is_told_at_once_and_the_rest_of_the_hour_together(world, moderator, settings):
    moderator.language = "tr"
    moderator.save()
    for _minute in range(4):
        last = report(member("Quillon") if not _minute else member(), text="Secret words")
        tasks.keep_watch()
        world.traveller.shift(MINUTE)
    queue.settle(moderator, last.pk, queue.Verdict(False), world.now)
    for _hour in range(3):
        world.traveller.shift(60 * MINUTE)
        tasks.keep_watch()
    assert told(moderator) == ["New reports are waiting: 1.", "New reports are waiting: 2."]
    first, _second = mailed()
    assert first.to == [moderator.email]
    assert f"{settings.SITE_URL}/admin/accounts/report/" in first.body
    assert [word for word in ("Quillon", "Secret", "waiting") if word in first.body] == []


def test_a_moderator_hears_of_no_report_about_themselves_and_of_no_contact_message(client, moderator, admin):
    report(moderator)
    client.post("/contact/", {"address": "a@example.com", "text": "Hello"})
    tasks.keep_watch()
    assert told(moderator) == []
    assert told(admin) == ["New reports are waiting: 1.", "New contact messages are waiting: 1."]


def test_a_failed_audit_is_told_once_a_day_until_one_passes(world, admin, moderator, monkeypatch):
    desk = at_the_desk(None)
    with monkeypatch.context() as patch:
        patch.setattr(escrow, "claims", lambda: [escrow.Claim("table:x", None, 5)])
        for _hour in range(25):
            tasks.audit_ledger()
            world.traveller.shift(60 * MINUTE)
        with pytest.raises(SystemExit):
            call_command("audit")
    assert (len(told(admin)), told(moderator), len(mailed())) == (2, [], 2)
    assert "Escrow table:x holds 0 chips" in desk.get("/admin/").text
    call_command("audit")
    assert audits.problems() == []


def watch(world, lookouts, minutes, *, alive=()):
    for _look in range(minutes):
        for pulse in alive:
            pulses.beat(pulse, world.now)
        for lookout in lookouts:
            lookout.look(timezone.now)
        world.traveller.shift(MINUTE)


def test_the_web_processes_mail_the_admins_once_when_the_worker_is_dead(world, admin, moderator, mailoutbox):
    lookouts = [Lookout(), Lookout()]
    watch(world, lookouts, 3, alive=WORKERS.values())
    watch(world, lookouts, 2, alive=[pulses.SWEEP])
    assert mailoutbox == []
    watch(world, lookouts, 70, alive=[pulses.SWEEP])
    assert [(each.to, each.subject) for each in mailoutbox] == [
        ([admin.email], "Istaka: A worker has stopped")
    ]
    assert not Mail.objects.exists()

    for _relapse in range(3):
        watch(world, lookouts, 1, alive=WORKERS.values())
        watch(world, lookouts, 4)
    assert (len(mailoutbox), len(told(admin)), told(moderator)) == (2, 2, [])


def test_an_outage_of_the_database_is_not_blamed_on_the_worker(world, admin, monkeypatch):
    def away(now):
        raise OperationalError

    lookout = Lookout()
    watch(world, [lookout], 1)
    with monkeypatch.context() as patch, pytest.raises(OperationalError):  # noqa: PT012
        patch.setattr(pulses, "silences", away)
        lookout.look(timezone.now)
    world.traveller.shift(10 * MINUTE)
    watch(world, [lookout], 1)
    assert told(admin) == []
