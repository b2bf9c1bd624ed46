from datetime import timedelta

from django.urls import reverse

from accounts.clubs import founding
from tests.accounts.moderation.staff import signed_in
from tests.accounts.parts import sight
from tests.support.clubs import make_club
from tests.tournaments.hall import Event
from tests.tournaments.tiles.evening import Evening
from tournaments.desk import rulings, tv_links
from tournaments.models import Repeat, Tournament


def test_a_public_events_tv_needs_no_account_and_shows_seating_the_clock_and_standings(world, client):
    event = Event(world, cap_minutes=25).start(5)
    page = client.get(reverse("tournament_tv", args=[event.pk])).text
    assert all(text in page for text in ("Table 2", ">25:00<", "Standings", f'data-part="tv/{event.pk}"'))
    assert page.count(f">{event.players[0].username}<") == 2
    part = f"tv/{event.pk}"
    before = sight(part).stamp
    world.traveller.shift(timedelta(seconds=2))
    assert sight(part).stamp == before
    event.rule(rulings.pause)
    assert (sight(part).stamp != before, "Paused" in sight(part).draw()) == (True, True)


def test_only_the_link_shows_an_outsider_walk_ins_in_full(world, client):
    club = make_club(access="open")
    evening = Evening(world, 5, by=club.owner, club=club, cap_minutes=40)
    evening.seat()
    public = client.get(evening.url("tournament_tv")).text + sight(f"tv/{evening.pk}").draw()
    assert ("A. Y." in public, "Yılmaz" in public) == (True, False)
    tv_links.make(evening.row, club.owner)
    page = client.get(reverse("tournament_tv_link", args=[evening.row.tv_key])).text
    assert all(text in page for text in ("Ayşe Yılmaz", ">40:00<", "Sitting out"))


def test_a_link_follows_its_series_and_revoking_it_blanks_a_screen_that_is_open(world, client):
    club = make_club()
    evening, owner = Evening(world, 4, by=club.owner, club=club, repeat=Repeat.WEEKLY), signed_in(club.owner)
    owner.post(evening.url("tournament_tv_make"))
    key = evening.row.tv_key
    tv_links.make(evening.row, club.owner)
    evening.play().finish()
    assert "Winners" in sight(f"tv-link/{key}").draw()
    following = Tournament.objects.exclude(pk=evening.pk).get()
    assert tv_links.shown_by(key, world.now + tv_links.LINGER) == following
    owner.post(reverse("tournament_tv_revoke", args=[following.pk]))
    assert "no longer" in sight(f"tv-link/{key}").draw()
    assert client.get(reverse("tournament_tv_link", args=[key])).status_code == 404


def test_a_link_dies_with_its_club(world):
    event = Event(world, club=make_club())
    tv_links.make(event.row, event.organiser)
    key = event.row.tv_key
    founding.wind_up(event.club, event.organiser, world.now)
    assert tv_links.shown_by(key, world.now) is None


def test_cancelling_next_week_leaves_tonight_on_the_screen(world):
    evening = Evening(world, 4, repeat=Repeat.WEEKLY)
    tv_links.make(evening.row, evening.organiser)
    evening.seat()
    rulings.cancel(Tournament.objects.exclude(pk=evening.pk).get().pk, evening.organiser, "Bayram", world.now)
    assert tv_links.shown_by(evening.row.tv_key, world.now) == evening.row
