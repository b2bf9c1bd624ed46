from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse

from accounts.social import friends
from tests.accounts.forms import enter_as_guest, signed_in
from tests.accounts.people import member

pytestmark = pytest.mark.django_db


def test_a_guests_session_lasts_thirty_days_from_the_last_visit(client, now, monkeypatch):
    guest = enter_as_guest(client)
    for day in (29, 58, 87):
        monkeypatch.setattr("django.utils.timezone.now", lambda day=day: now + timedelta(days=day))
        assert client.get("/").cookies["sessionid"]["max-age"] == 30 * 86400
        assert signed_in(client) == guest
        assert Session.objects.get().expire_date == now + timedelta(days=day + 30)
        assert "sessionid" not in client.get("/").cookies


def test_a_guest_finds_their_profile_and_their_blocks(client, now):
    guest, rude = enter_as_guest(client), member("Kaba")
    friends.block(guest, rude, now)
    menu = client.get("/").text
    profile = reverse("profile", args=[guest.pk])
    assert f'href="{profile}"' in menu
    assert 'href="/blocks/"' in menu
    assert guest.nickname in client.get(profile).text
    assert f"/friends/{rude.pk}/unblock/" in client.get("/blocks/").text
    assert (
        "blocked nobody"
        in client.post(f"/friends/{rude.pk}/unblock/", {"next": "/blocks/"}, follow=True).text
    )
