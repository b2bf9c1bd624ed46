"""Staff, reports and sanctions for any test."""

from datetime import timedelta

from django.test import Client
from django.utils import timezone

from accounts.models import Notice
from accounts.moderation import reports, roles, sanctioning
from accounts.notices import text_of
from tests.accounts.people import member, staff_client

DAY = timedelta(days=1)


def at_the_desk(role=roles.Role.MODERATOR, name=None):
    """A client that is signed in to the admin with one role, or with none as a superuser. See its `.user`."""
    client = Client()
    client.user = staff_client(client, name=name, is_superuser=role is None)
    if role is not None:
        roles.appoint(client.user, role)
    return client


def signed_in(user):
    client = Client()
    client.force_login(user)
    client.user = user
    return client


def sanction(user, kind, length=DAY, *, by=None, reason="Insults"):
    given = sanctioning.give(by or member(is_staff=True), user, kind, reason, length, timezone.now())
    user.refresh_from_db()
    return given


def report(accused, reporter=None, *, text="", subject="profile:1", **options):
    return reports.file_report(
        reporter or member(), accused, "abuse", text, subject=subject, now=timezone.now(), **options
    )


def told(user):
    return [text_of(notice) for notice in Notice.objects.filter(user=user).order_by("pk")]
