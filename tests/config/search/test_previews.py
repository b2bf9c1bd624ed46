"""What a chat app is shown of a link. It has no cookie."""

import struct
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.test import Client
from django.urls import reverse

from accounts.clubs.links import link_to
from accounts.models import User
from tables.models import Seat
from tables.models.review import Share
from tests.accounts.people import member
from tests.config.search.heads import Head
from tests.support.clubs import make_club
from tests.tables.daily import days
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db


def preview(path, picture):
    before = User.objects.count(), Seat.objects.count()
    page = Client().get(path)
    meta = Head(page).meta
    assert (page.status_code, meta["og:url"]) == (200, f"http://testserver{path}")
    assert (User.objects.count(), Seat.objects.count()) == before
    assert meta["og:image"].startswith("http://testserver/static/")
    name = f"img/previews/{picture}.png"
    assert meta["og:image"].endswith(name)
    with Path(finders.find(name)).open("rb") as file:
        assert struct.unpack(">x3s12xII", file.read(24)) == (b"PNG", 1200, 630)
    return f"{meta['og:title']} | {meta['og:description']}"


def has_none(path):
    page = Client().get(path)
    return page.status_code == 404 and "og:title" not in Head(page).meta


def test_the_lobby_has_a_preview():
    assert "no account" in preview("/en/", "site")


def test_a_rooms_preview_names_the_game_and_nobody(world):
    room = world.open_room(member("Nermin"), "101").table
    words = preview(reverse("room", args=[room.code]), "room")
    assert "Okey 101" in words
    assert "Nermin" not in words
    assert has_none("/rooms/NOSUCH/")


def test_an_open_clubs_preview_has_its_own_words_as_text():
    club = make_club(access="open", name='Çay "&" <b>', description="Fridays\nat eight")
    assert preview(club.get_absolute_url(), "club") == 'Çay "&" <b> | Fridays at eight'


def test_a_closed_club_is_named_only_by_its_joining_link():
    asked, hidden = make_club(description="Ours"), make_club(access="invitation", description="Ours")
    assert preview(asked.get_absolute_url(), "club").startswith("An Okey club | A club on Istaka")
    assert has_none(hidden.get_absolute_url())
    words = preview(reverse("club_link", args=[link_to(hidden).token]), "club")
    assert words.startswith("Çınaraltı | You are invited.")


def test_an_events_preview_has_its_time_in_its_own_zone_unless_its_club_is_closed():
    times = dict.fromkeys(("opens_at", "starts_at", "planned_at"), "2031-05-02T18:00Z")
    event = Tournament.objects.create(
        name="Cup", rules={"preset": "51"}, shares=[100], zone="Europe/Berlin", **times
    )
    words = preview(event.get_absolute_url(), "event")
    assert words == "Cup | Okey 51 tournament · 2 May 2031, 20:00 (Europe/Berlin)"
    Tournament.objects.update(club=make_club())
    assert has_none(event.get_absolute_url())


def test_a_private_replay_has_a_preview_once_it_is_shared(world):
    players = world.match(1, hands=1)
    world.play_out(players)
    path = reverse("replay", args=[players[0].table.pk])
    assert has_none(path)
    Share.objects.create(seat=players[0].seat, shared_at=world.now)
    assert preview(path, "replay").startswith("Watch this game of Classic Okey")


def test_a_days_result_has_a_preview():
    attempt = days.yesterdays_try(member("Ada"))
    assert preview(reverse("daily_share", args=[attempt.pk]), "daily").startswith("Ada: ")
