import io
import re
from datetime import UTC, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from icalendar import Calendar
from openpyxl import load_workbook

from accounts import parts
from accounts.membership import erasure
from accounts.models import StaffAct, User
from accounts.parts import Reader
from economy import wallets
from tests.accounts.parts import sight
from tests.accounts.people import member, staff_client
from tests.tournaments.hall import Event, organiser
from tournaments.desk import rulings
from tournaments.models import Format, Invitation, Stage, Tournament
from tournaments.views import live
from tournaments.views.board import board_of

FORM = {
    "name": "Cup",
    "preset": "51",
    "hands": 3,
    "rising": "off",
    "format": "swiss",
    "swiss_rounds": 3,
    "cap_minutes": 20,
    "break_seconds": 60,
    "zone": "Europe/Berlin",
    "starts_at": "2026-03-12T20:00",
    "check_in_minutes": 10,
    "repeat": 0,
    "size": 16,
    "min_level": 1,
    "fee": 50,
    "shares": "%60; 40%",
}


def url(name, event, *more):
    return reverse(name, args=[event.pk, *more])


def test_an_event_is_scheduled_in_the_organisers_zone_and_its_fee_is_fixed_once_it_opens(world, client):
    client.force_login(organiser())
    client.post(reverse("tournament_new"), FORM | {"opens_at": "2026-03-11T10:00"})
    made = Tournament.objects.get()
    assert (made.starts_at, made.shares) == (datetime(2026, 3, 12, 19, tzinfo=UTC), [60, 40])
    assert made.rules == {"preset": "51", "hands": 3, "rising": False}
    assert 'value="2026-03-12T20:00"' in client.get(url("tournament_edit", made)).text
    client.post(url("tournament_edit", made), FORM | {"fee": 70})
    Tournament.objects.update(stage=Stage.REGISTRATION)
    client.post(url("tournament_edit", made), FORM | {"fee": 90, "shares": "100", "name": "Big Cup"})
    assert Tournament.objects.values_list("name", "fee", "shares").get() == ("Big Cup", 70, [60, 40])


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"by_invitation": "on"}, "by invitation is free"),
        ({"size": 7}, "room for 8"),
        ({"shares": "50, 30"}, "add up to 80"),
        ({"shares": "33.3, 66.7"}, "whole percentages"),
        ({"shares": "40 60"}, "more than the one above"),
        ({"starts_at": "2026-03-01T20:00"}, "coming year"),
        ({"starts_at": "9999-12-31T23:59"}, "coming year"),
        ({"starts_at": "2026-03-29T02:30"}, "may not exist"),
        ({"opens_at": "2026-03-12T19:55"}, "before check-in"),
        ({"hands": 41}, "less than or equal to 40"),
        ({"zone": "Mars/Olympus"}, "valid choice"),
        ({"preset": "chess"}, "no such game"),
    ],
)
def test_bad_terms_are_refused_with_the_cause(world, client, change, why):
    client.force_login(organiser())
    assert why in client.post(reverse("tournament_new"), FORM | change).text
    assert not Tournament.objects.exists()


def test_an_organiser_has_rights_over_their_own_events_only_until_made_a_co_organiser(world, client):
    event, other = Event(world), organiser()
    pages = [url(f"tournament_{name}", event) for name in ("edit", "desk", "invitations")]
    client.force_login(other)
    assert {client.get(page).status_code for page in pages} == {403}
    assert client.post(url("tournament_rule", event), {"act": "cancel", "reason": "No"}).status_code == 403
    client.force_login(event.organiser)
    client.post(url("tournament_add_organiser", event), {"name": other.username})
    client.force_login(other)
    assert {client.get(page).status_code for page in pages} == {200}


def test_a_ruling_from_the_desk_is_in_the_log_for_anybody_as_text(world, client):
    event = Event(world).start(5)
    client.force_login(event.organiser)
    ruling = {
        "act": "penalise",
        "entry": event.entry(event.players[0]).pk,
        "points": "1.5",
        "reason": "<b>Talk",
    }
    assert "Reverse a penalty" in client.post(url("tournament_rule", event), ruling, follow=True).text
    client.logout()
    page = client.get(url("tournament", event)).text
    assert all(text in page for text in ("&lt;b&gt;Talk", "−1½", ">Bot<", "/watch/"))


def test_an_open_page_is_behind_only_when_the_event_has_changed(world, client):
    event = Event(world)
    page = client.get(url("tournament", event)).text
    name, stamp = re.search(r'id="event".*data-part="(.+?)" data-stamp="(\w+)"', page).groups()
    assert sight(name).stamp == stamp
    (user,) = event.enter(1)
    assert sight(name).stamp != stamp
    assert user.username in sight(name).draw()


def test_many_readers_cost_no_more_queries_than_few_and_each_sees_only_their_own_place(world):
    event = Event(world, fee=50)
    entered, others = event.enter(3), [member() for _ in range(3)]

    def drawn(users):
        with CaptureQueriesContext(connection) as made:
            found = parts.sights(f"event/{event.pk}/1/0/1", [Reader(user, None) for user in users], world.now)
            return [each.draw() for each in found], len(made)

    pages, _first = drawn([None, event.organiser, entered[0], others[0]])
    marks = ("Sign in to enter", "/desk/", "You are registered", 'class="own"', "/register/")
    assert [[mark for mark in marks if mark in page] for page in pages] == [
        ["Sign in to enter"],
        ["/desk/", "/register/"],
        ["You are registered", 'class="own"'],
        ["/register/"],
    ]
    assert drawn([entered[0], others[0]])[1] == drawn([*entered, *others])[1]


@pytest.mark.parametrize("kind", [Format.SWISS, Format.KNOCKOUT])
def test_long_standings_and_rounds_are_paged_with_the_own_row_in_view(world, client, monkeypatch, kind):
    monkeypatch.setattr(live, "ROWS_A_PAGE", 5)
    monkeypatch.setattr(live, "TABLES_A_PAGE", 1)
    event = Event(world, format=kind).start(8)
    last = board_of(event.row).rows[-1].entry.participants.get().user
    client.force_login(last)
    first, second = (client.get(url("tournament", event) + query).text for query in ("", "?page=2&tables=2"))
    assert [page.count('<td class="rank">') for page in (first, second)] == [5 + 1, 3]
    assert [page.count('<tr class="own">') for page in (first, second)] == [1, 1]
    assert last.username in first.split("<tfoot>")[1].split("</tfoot>")[0]
    assert [re.findall(r"Table (\d)", page) for page in (first, second)] == [["1"], ["2"]]
    assert 'href="?page=2&amp;tables=1#tables"' in second
    assert client.get(url("tournament", event) + "?page=x&round=99999&tables=-1").status_code == 200


def test_a_large_events_new_page_may_lag_in_results_and_its_stamp_says_so(world, client, monkeypatch):
    monkeypatch.setattr("tournaments.views.board.LARGE", 3)
    monkeypatch.setattr("tournaments.views.board._latest", [])
    event = Event(world).start(4)
    name = f"event/{event.row.pk}/1/0/1"

    def is_up_to_date():
        return client.get(url("tournament", event)).context["sight"].stamp == sight(name).stamp

    assert is_up_to_date()
    Tournament.objects.update(version=1000)
    assert not is_up_to_date()
    User.objects.filter(pk=event.players[0].pk).update(is_banned=True)
    assert is_up_to_date()


def test_an_open_page_shows_a_rename(world):
    event = Event(world).start(4)
    name, user = f"event/{event.row.pk}/1/0/1", event.players[0]
    before = sight(name, user).stamp
    with world.committing():
        user.username = "Yeni Ad"
        user.save()
    assert (sight(name, user).stamp != before, "Yeni Ad" in sight(name, user).draw()) == (True, True)


def test_an_import_saves_nothing_until_it_is_confirmed_and_then_lists_the_event(world, client):
    event, user = Event(world, by_invitation=True), member("Işık")
    assert "Friday Cup" not in client.get(reverse("tournaments")).text
    client.force_login(event.organiser)
    file = SimpleUploadedFile("club.csv", "Ad\nIŞIK\nKimse".encode("cp1254"))
    preview = client.post(url("tournament_invitations", event), {"file": file})
    assert "<td>3</td><td>Kimse</td>" in preview.text
    assert not Invitation.objects.exists()
    client.post(url("tournament_invite", event), {"ticket": preview.context["ticket"]})
    client.force_login(user)
    assert "Friday Cup" in client.get(reverse("tournaments")).text


def test_the_export_keeps_turkish_letters_and_a_formula_stays_text(world, client):
    event = Event(world, swiss_rounds=1).start(4)
    event.finish()
    for user, name in zip(event.players, ["Şükrü Işık", "=1+1"], strict=False):
        User.objects.filter(pk=user.pk).update(username=name)
    sheet = load_workbook(io.BytesIO(client.get(url("tournament_standings", event)).content)).active
    assert [(cell.value, cell.data_type) for cell in sheet["B"][1:3]] == [("Şükrü Işık", "s"), ("=1+1", "s")]
    assert [cell.value for cell in sheet["D"]] == ["Points", 3, 2, 1, 0]


def test_the_calendar_file_has_the_start_and_the_name_as_text(world, client):
    event = Event(world, name="Çanak; Cup,\nEND:VEVENT")
    (entry,) = Calendar.from_ical(client.get(url("tournament_calendar", event)).content).walk("VEVENT")
    assert (entry["summary"], entry["dtstart"].dt) == (event.row.name, event.row.starts_at)


def test_an_admin_adds_house_chips_and_confirms_prizes_and_the_staff_log_has_both(world, client):
    event = Event(world, swiss_rounds=1, shares=[100]).start(4)
    staff_client(client)
    assert "Add house chips" in client.get(url("admin:tournaments_tournament_change", event)).text
    client.post(url("admin:tournaments_tournament_act", event, "fund"), {"chips": 500, "reason": "Opening"})
    event.rule(rulings.disqualify, entry=event.entry(event.players[0]).pk)
    event.finish()
    confirm = url("admin:tournaments_tournament_act", event, "confirm")
    assert event.players[1].username in client.get(confirm).text
    client.post(confirm, {"reason": "Fair"})
    assert (wallets.balance(event.players[1].pk), StaffAct.objects.count()) == (1500, 2)


@pytest.mark.parametrize("kind", [Format.SWISS, Format.KNOCKOUT])
@pytest.mark.slow
def test_no_page_takes_more_queries_for_a_larger_event(world, client, kind):
    admin = staff_client(client)

    def queries(entrants):
        event = Event(world, format=kind).start(entrants)
        event.row.organisers.add(admin)
        event.decide_round()
        for user in event.players[: entrants // 4]:
            event.rule(rulings.penalise, entry=event.entry(user).pk, points=1)
        lists = [
            reverse(f"admin:tournaments_{name}_changelist") + "?q=cup"
            for name in ("tournament", "entry", "act")
        ]
        client.get(reverse("tournaments"))
        with CaptureQueriesContext(connection) as made:
            for page in [
                reverse("tournaments"),
                url("tournament", event),
                url("tournament_desk", event),
                *lists,
            ]:
                assert client.get(page).status_code == 200
        return len(made)

    assert queries(8) >= queries(20)


def test_a_finished_events_page_forgets_the_name_of_a_deleted_member(world, client):
    event = Event(world, swiss_rounds=1).start(4)
    event.finish()
    user = event.players[0]
    assert user.username in client.get(url("tournament", event)).text
    erasure.erase(user.pk, world.now)
    assert user.username not in client.get(url("tournament", event)).text


def test_a_fee_is_not_lost_to_an_edit_without_a_word(world, client):
    client.force_login(organiser())
    form = FORM | {"opens_at": "2026-03-11T10:00"}
    client.post(reverse("tournament_new"), form)
    edit = url("tournament_edit", Tournament.objects.get())
    assert "give up the fee of 50 chips" in client.post(edit, form | {"by_invitation": "on"}).text
    Tournament.objects.update(stage=Stage.REGISTRATION)
    stale = form | {"by_invitation": "on", "fee": 0, "stage": Stage.SCHEDULED}
    assert "fixed while you were editing" in client.post(edit, stale).text
    assert Tournament.objects.values_list("fee", "by_invitation").get() == (50, False)


def test_each_form_of_the_desk_has_one_act_so_that_enter_does_what_it_says(world, client):
    event = Event(world).start(4)
    client.force_login(event.organiser)
    forms = client.get(url("tournament_desk", event)).text.split("<form")
    acts = [found for form in forms if (found := re.findall(r'name="act" value="(\w+)"', form))]
    assert acts == [["announce"], ["pause"], ["penalise"], ["disqualify"], ["replay"], ["cancel"]]


def test_a_paused_table_can_read_the_organisers_last_word(world, client):
    event = Event(world).start(4)
    for service, words, shown in (
        (rulings.pause, "A dispute", "A dispute"),
        (rulings.announce, "Five minutes more", "Five minutes more"),
        (rulings.resume, "Settled", ""),
    ):
        event.do(service, event.organiser, words)
        assert sight(f"news/{event.pk}").draw() == shown
        assert client.get(url("tournament_news", event)).json() == {"text": shown}


def test_the_page_explains_a_winner_with_fewer_points(world, client):
    event = Event(world, format=Format.SWISS_FINAL, swiss_rounds=1).start(8)
    event.decide_round()
    assert "fewer points" not in client.get(url("tournament", event)).text
    event.next_round()
    points = {user: event.standing(user).points for user in event.players}
    event.finish(lambda user: int(points[user]) * 100 + event.players.index(user))
    page = client.get(url("tournament", event)).text
    assert "the final alone decides the top places" in page
    assert "HMAC" not in page
