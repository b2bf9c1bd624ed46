import json
import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from rules_engine import MAX_RECORD_BYTES, verify
from tables.lobby.menu import LENGTHS
from tables.models import Seat, Table
from tables.seats import eligibility
from tests.accounts.people import guest, member
from tests.economy.books import member_with

pytestmark = pytest.mark.django_db
RECORDS = Path(__file__).parents[2] / "cases" / "records"


def text(response):
    return " ".join(response.content.decode().split())


def test_a_visitor_who_confirms_their_age_is_seated_as_a_guest(client):
    response = client.post("/play/", {"preset": "canak", "adult": "on"})
    seat = Seat.objects.get()
    assert response.url == f"/tables/{seat.table_id}/"
    assert (seat.user.is_guest, seat.table.preset) == (True, "canak")


def test_no_way_to_a_seat_is_open_without_the_age_confirmation(world, client):
    public, room = world.play_now().table, world.open_room().table
    users = User.objects.count()
    for path in ("/play/", "/play/computer/", f"/tables/{public.pk}/sit/", f"/rooms/{room.code}/"):
        assert "18 or older to play" in text(client.post(path, {"preset": "101"}, follow=True))
    assert (User.objects.count(), Seat.objects.count()) == (users, 2)


def test_the_lobby_opens_on_101_and_then_on_the_last_game_with_the_way_back(client):
    assert client.get("/").context["chosen"].preset == "101"
    table_url = client.post("/play/", {"preset": "51", "adult": "on"}).url
    elsewhere = Client()
    elsewhere.force_login(User.objects.get())
    for browser in (client, elsewhere):
        page = text(browser.get("/"))
        assert re.search('value="51"[^>]* checked', page)
        assert f'href="{table_url}"' in page


@pytest.mark.parametrize("path", ["/play/", "/play/computer/", "/rooms/new/"])
def test_a_double_click_leads_to_one_seat(client, path):
    client.force_login(member())
    urls = {client.post(path, {"preset": "101"}).url for _ in range(2)}
    assert urls == {Table.objects.get().get_absolute_url()}


def test_a_player_who_asks_for_a_second_table_is_told_of_the_first(world, client):
    client.force_login(world.play_now().user)
    page = text(client.post(f"/rooms/{world.open_room().table.code}/", follow=True))
    assert "already at a table" in page
    assert "Back to your table" in page


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({}, "Choose a game"),
        ({"preset": "chess"}, "no such game"),
        ({"preset": "51", "tier": "a b"}, "no such tier"),
        ({"preset": "51", "length": "evening"}, "The length is either"),
        ({"preset": "canak", "length": "hand"}, "(canak) has no running tables"),
    ],
)
def test_a_bad_choice_is_named(client, form, cause):
    assert cause in text(client.post("/play/", {"adult": "on", **form}, follow=True))
    assert not Table.objects.exists()


def test_the_lobby_shows_stake_fee_and_prize_before_sitting(world, client):
    world.play_now(member_with(500), tier="amateur")
    client.force_login(member_with(150))
    page = text(client.get("/"))
    assert "Prize 380, after a fee of 20" in page
    assert "Prize 190, after a fee of 10" in page
    assert "Prize 76, after a fee of 4" in page
    assert re.search('data-if-tier="amateur" data-if-length="match" hidden> <em>Not enough chips', page)
    assert "Prize 1,900, after a fee of 100" in page


def test_the_lobby_takes_no_more_queries_as_it_fills(world, client):
    client.force_login(member())
    counts = []
    for presets in (["101"], ["classic", "canak", "51"]):
        for preset in presets:
            world.public_match([guest()], preset)
        for preset in presets:
            world.play_now(preset=preset)
        client.get("/")
        with CaptureQueriesContext(connection) as queries:
            client.get("/")
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_computers_set_up_takes_a_level_and_options(client):
    client.post(
        "/play/computer/", {"adult": "on", "preset": "classic", "level": "hard", "start": 30, "wrap": "off"}
    )
    table = Table.objects.get()
    assert (table.rules, table.bot_level) == ({"preset": "classic", "start": 30, "wrap": False}, "hard")


def test_an_option_out_of_range_is_named_and_the_rest_of_the_form_is_kept(client):
    page = text(
        client.post("/play/computer/", {"adult": "on", "preset": "classic", "start": 100, "hands": 7})
    )
    assert "less than or equal to 99" in page
    assert 'value="7"' in page
    assert not Table.objects.exists()


def test_a_rooms_link_shows_its_options_and_seats_nobody_until_asked(world, client):
    table = world.open_room(start=33).table
    page = text(client.get("/rooms/", {"code": f" {table.code.lower()} "}, follow=True))
    assert "Starting points: 33" in page
    assert table.seats.count() == 1
    assert client.post(f"/rooms/{table.code}/", {"adult": "on"}).url == table.get_absolute_url()


def test_a_private_matchs_record_is_for_its_players_alone(world, client):
    (player,) = world.match(people=1, hands=1)
    world.play_out([player])
    paths = [f"/tables/{player.table_id}/{page}" for page in ("", "record.json", "fair/", "summary/")]
    assert {client.get(path).status_code for path in paths} == {404}
    client.force_login(player.user)
    assert {client.get(path).status_code for path in paths} == {200}
    assert verify(client.get(paths[1]).json()).deal_proven


def upload(client, content, name="match.json"):
    return text(client.post("/verify/", {"record": SimpleUploadedFile(name, content)}))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_verify_needs_no_account_and_reads_a_record_however_it_was_saved(client, encoding):
    record = json.loads((RECORDS / "classic--whole-match.json").read_text())
    page = upload(client, json.dumps(record, indent=1).replace("\n", "\r\n").encode(encoding))
    assert "Every move and every total holds" in page
    assert record["deal"]["commitment"] in page


def test_verify_names_the_move_at_fault(client):
    assert "Hand 1, move 2:" in upload(client, (RECORDS / "classic--out-of-turn--refused.json").read_bytes())


@pytest.mark.parametrize(
    ("content", "cause"), [(b"hello", "JSON"), (b" " * (MAX_RECORD_BYTES + 1), "5 MB")], ids=["text", "huge"]
)
def test_verify_says_why_a_file_is_no_record(client, content, cause):
    page = upload(client, content, name="<b>.json")
    assert cause in page.partition('role="alert"')[2].partition("</p>")[0]
    assert "<b>" not in page


def test_verify_refuses_a_record_too_long_for_a_match_without_reading_it(client, monkeypatch):
    record = json.loads((RECORDS / "classic--whole-match.json").read_text())
    record["hands"] = [max(record["hands"], key=lambda hand: len(hand["moves"]))] * 40
    assert "This record does not hold" in upload(client, json.dumps(record).encode())
    monkeypatch.delattr("tables.views.verify.read_record")
    record["hands"] *= 20
    assert "too long to check here" in upload(client, json.dumps(record).encode())


def test_verify_limits_an_address(client):
    assert [client.post("/verify/").status_code for _ in range(13)] == [200] * 12 + [429]


def test_the_guide_needs_no_account_and_says_that_bots_may_fill_seats(client):
    assert "Bots may fill empty seats" in text(client.get("/rules/"))
    assert "Bots may fill empty seats" in text(client.get("/"))


@pytest.mark.parametrize("path", ["/play/", "/rooms/new/"])
def test_asking_anew_for_the_game_that_one_waits_for_is_no_double_click(world, client, path):
    client.force_login(world.open_room(preset="101").user)
    assert "already at a table" in text(client.post(path, {"preset": "101", "hands": 3}, follow=True))


def test_a_rooms_own_address_asks_a_stranger_for_the_code_as_an_unknown_one_does(world, client):
    table = world.open_room().table
    for path in (table.get_absolute_url(), "/tables/nosuchtable/"):
        response = client.get(path)
        assert response.status_code == 404
        assert "ask for its code" in text(response)
        assert table.code not in text(response)


def test_the_lobby_says_which_stakes_wait_for_people(world, client, monkeypatch):
    user = member_with(20_000)
    User.objects.update(date_joined=world.now - timedelta(days=3))
    client.force_login(user)
    assert text(client.get("/")).count("Starts once 2 members sit") == 2 * len(LENGTHS)
    monkeypatch.setattr(eligibility, "must_play_people", lambda user, now: True)
    assert text(client.get("/")).count("Starts once 4 members sit") == 4 * len(LENGTHS)
