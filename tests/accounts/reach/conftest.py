from datetime import UTC, datetime

import pytest
from django.core import mail
from django.urls import reverse

from accounts import tasks
from accounts.models import CallKind
from tests.accounts.moderation.staff import signed_in
from tests.support.push import push_service

# A Wednesday, at 13:00 in Istanbul.
MIDDAY = datetime(2026, 3, 11, 10, tzinfo=UTC)
HOURS = {"has_quiet": "on", "quiet_from": 23, "quiet_until": 8, "zone": "Europe/Istanbul"}


class Reach:
    def __init__(self, service):
        self.service = service

    def choose(self, user, push=CallKind.values, mail=(), language="en", **more):
        """In a new browser, which is returned."""
        browser, form = signed_in(user), HOURS | {"by_push": push, "by_mail": mail}
        form |= (self.service.subscribe() if push else {}) | more
        answer = browser.post(reverse("notifications"), form, headers={"accept-language": language})
        assert answer.status_code == 302
        return browser

    def look(self):
        tasks.find_calls(*CallKind.values)

    def pushes(self):
        """After a turn of the worker."""
        self.look()
        tasks.send_pushes()
        return self.service.take()

    def mails(self):
        mail.outbox.clear()
        self.look()
        tasks.send_mail()
        return list(mail.outbox)


@pytest.fixture
def reach(world, settings):
    world.traveller.move_to(MIDDAY)
    with push_service() as service:
        settings.PUSH_SERVICES = [service.origin]
        yield Reach(service)
