"""The one form for rules, at each place that has it."""

import re
from html import unescape

import pytest
from django.urls import reverse

from rules_engine import PRESETS
from tables.choosing.words import OPTIONS
from tables.lobby import rooms
from tables.models import Table
from tests.accounts.people import member
from tests.tables.learn.tools.test_score_sheet import Form
from tests.tables.world import Player
from tests.tournaments.hall import Event, organiser
from tests.tournaments.views.test_pages import FORM
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db
HOUSE = {"preset": "101", "teams": "on", "rising": "on", "feed_penalty": "on", "hands": 7, "clock": 45}


@pytest.fixture
def host(client):
    client.force_login(member())
    return client


def offered(page):
    return re.findall(r'data-option="(\w+)">', page.text)


def test_every_option_has_its_words():
    assert set(OPTIONS) == {name for game in PRESETS.values() for name in game.options}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_form_sent_as_it_comes_gives_the_usual_rules(host, preset):
    host.post("/rooms/new/", Form(host.get("/rooms/new/", {"preset": preset}).text).answers)
    assert Table.objects.values_list("rules", "turn_seconds").get() == ({"preset": preset}, None)


def test_the_plain_switches_choose_the_game_and_whoever_joins_is_told_first(host):
    host.post("/rooms/new/", HOUSE | {"listed": "on"})
    table = Table.objects.get()
    assert table.rules == {"preset": "101-teams", "rising": True, "hands": 7, "feed_penalty": True}
    assert table.policy.is_listed
    host.logout()
    before_the_button = host.get(f"/rooms/{table.code}/").text.partition("Take a seat")[0]
    for words in ("Partnership 101", "Rising bar", "7 hands", "its number × 10", "45 seconds a turn"):
        assert words in before_the_button
    assert "Stolen okey" not in before_the_button


def test_an_option_that_would_do_nothing_is_not_offered_or_kept(host):
    assert "rising_partner" in offered(host.get("/rooms/new/?preset=101-teams&rising=on"))
    assert {"rising_partner", "target", "colours"}.isdisjoint(
        offered(host.get("/rooms/new/?preset=101-teams"))
    )
    assert offered(host.get("/rooms/new/?preset=51")) == ["rising", "hands"]
    assert 'name="clock"' not in host.get("/play/computer/").text
    host.post("/rooms/new/", {"preset": "101-teams", "rising_partner": "on"})
    assert Table.objects.get().rules == {"preset": "101-teams"}


@pytest.mark.parametrize("address", ["/rooms/new/", "/play/computer/"])
@pytest.mark.parametrize(
    ("sent", "says"),
    [
        (
            {"preset": "classic", "feed_penalty": "on"},
            "“Feeding penalty” (feed_penalty) is not an option of Classic",
        ),
        ({"preset": "101", "rising_partner": "off"}, "(rising_partner) is not an option of Okey 101"),
        ({"preset": "51", "teams": "on"}, "Okey 51 is not played in pairs"),
        ({"preset": "101", "big_opening": 101}, "must be 0, which is off, or from 102 to 300"),
    ],
)
def test_what_cannot_be_played_is_refused_by_name(host, address, sent, says):
    assert says in unescape(host.post(address, sent).text)
    assert not Table.objects.exists()


def test_a_clock_that_is_not_offered_is_refused(host):
    assert "one of 15, 25, 45, 90 seconds" in host.post("/rooms/new/", {"preset": "51", "clock": 5}).text


def test_with_no_script_another_game_brings_its_own_defaults(host):
    host.post("/rooms/new/", Form(host.get("/rooms/new/?preset=classic").text).answers | {"preset": "51"})
    assert Table.objects.get().rules == {"preset": "51"}


def test_an_events_clock_is_shown_to_entrants_and_kept_by_an_edit(world, client):
    client.force_login(organiser())
    client.post(reverse("tournament_new"), FORM | HOUSE | {"opens_at": "2026-03-11T10:00"})
    made = Tournament.objects.get()
    edit = reverse("tournament_edit", args=[made.pk])
    client.post(edit, FORM | Form(client.get(edit).text).answers | {"name": "Big Cup"})
    assert Tournament.objects.values_list("name", "rules", "turn_seconds").get() == (
        "Big Cup",
        made.rules,
        45,
    )
    assert "45 seconds a turn" in client.get(made.get_absolute_url()).text.partition("own-place")[0]


def test_a_rooms_clock_governs_its_turns_and_those_of_play_again(world, client):
    client.force_login(user := member())
    client.post("/rooms/new/", {"preset": "classic", "hands": 1, "clock": 15})
    host = Player(world, user, Table.objects.get()).arrive()
    for number in (1, 2, 3):
        host.do(rooms.add_bot, number)
    host.do(rooms.start)
    world.wait(14)
    assert host.is_to_move
    world.wait(1)
    assert not host.is_to_move
    world.play_out([host])
    again = host.again().arrive()
    again.do(rooms.start)
    assert (again.seconds_left, again.frame["table"]["turn_seconds"]) == (15, 15)


def test_an_events_clock_governs_its_tables_and_passes_to_the_next_of_its_series(world):
    event = Event(world, turn_seconds=90, repeat=7).start(4)
    players = [Player(world, user, Table.objects.get()).arrive() for user in event.players]
    assert players[0].seconds_left == 90
    assert list(Tournament.objects.values_list("turn_seconds", flat=True)) == [90, 90]
