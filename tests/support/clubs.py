"""Clubs for any test."""

from django.utils import timezone

from accounts.clubs import founding, members
from tests.accounts.people import member


def make_club(owner=None, *people, name="Çınaraltı", access="approval", **details):
    """See its `.owner`."""
    owner, now = owner or member(), timezone.now()
    club = founding.found(owner, name, now, access=access, **details)
    for user in people:
        members.admit(club, user, now)
    club.owner = owner
    return club
