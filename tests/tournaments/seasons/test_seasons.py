import io
from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from openpyxl import load_workbook

from accounts.clubs.members import admit
from accounts.membership.erasure import erase
from accounts.moderation.sanctions import Kind
from tables.refusals import Refused
from tests.accounts.moderation.staff import sanction, signed_in
from tests.accounts.people import member
from tests.support.clubs import make_club
from tests.tournaments.hall import Event, letters_to
from tests.tournaments.tiles.evening import Evening
from tournaments.desk import rulings
from tournaments.models import Repeat, Season, Tournament
from tournaments.seasons import keeping
from tournaments.seasons.table import _worked_out, lines_of, table_of
from tournaments.tiles import links, results
from tournaments.tiles.results import spelled

TERMS = {"name": "Winter", "points": [10, 6, 4], "later_points": 1, "best": None}


@pytest.fixture
def season(world):
    club = make_club(access="open")
    begun = keeping.begin(club, club.owner, TERMS, world.now)
    begun.club = club
    return begun


def online(world, season, preset="101", entrants=4, **terms):
    return Event(world, preset, club=season.club, season=season, swiss_rounds=1, **terms).start(entrants)


def real(world, season, players=4, **terms):
    evening = Evening(world, players, by=season.club.owner, club=season.club, season=season, **terms)
    return evening.play().finish()


def shown(season):
    table = table_of(Season.objects.get(pk=season.pk))
    lines = lines_of([(table, each) for each in table.tallies], named=True)
    return [(line.tally.rank, line.name, line.tally.points / 100) for line in lines]


def test_a_linked_name_and_its_members_online_results_are_one_row(world, season):
    event = online(world, season)
    assert shown(season) == []
    event.finish()
    evening, second = real(world, season), event.players[1]
    real(world, season)
    assert shown(season)[0] == (1, "Ayşe Yılmaz", 20)
    evening.do(links.ask, evening.walk_in("Ayşe Yılmaz").pk, second.username)
    evening.do(links.agree, evening.walk_in("Ayşe Yılmaz").pk, by=second)
    assert shown(season)[:3] == [
        (1, second.username, 26),
        (2, "Burak Şahin", 12),
        (3, event.players[0].username, 10),
    ]


def test_each_partner_gets_the_pairs_points(world, season):
    event = online(world, season, "101-teams", 2)
    event.finish(lambda user: event.players.index(user) // 2)
    real(world, season, preset="101-teams")
    assert [(rank, points) for rank, _name, points in shown(season)] == [(1, 10)] * 4 + [(5, 6)] * 4


def test_a_corrected_result_corrects_the_table_and_the_champion(world, season):
    evening = real(world, season)
    keeping.end(season.pk, season.club.owner, world.now)
    assert shown(season)[0][1] == "Ayşe Yılmaz"
    [table] = evening.tables()
    before = [100 * sorted(table.names).index(name) for name in table.names]
    evening.do(results.record, table.match.pk, [300 - each for each in before], seen=spelled(before))
    assert shown(season)[0] == (1, "Derya Çelik", 10)


def test_the_disqualified_get_nothing_and_a_cancelled_event_does_not_count(world, season):
    event = online(world, season)
    event.rule(rulings.disqualify, entry=event.entry(event.players[0]).pk)
    event.finish()
    online(world, season).rule(rulings.cancel)
    assert [name for _rank, name, _points in shown(season)] == [each.username for each in event.players[1:]]
    assert table_of(season).events == [event.pk]


def test_a_series_feeds_its_season_until_that_ends(world, season):
    event, owner = online(world, season, repeat=Repeat.WEEKLY), season.club.owner
    following = Tournament.objects.exclude(pk=event.pk)
    assert following.values_list("club", "season").get() == (season.club_id, season.pk)
    with pytest.raises(Refused, match="has not finished"):
        keeping.end(season.pk, owner, world.now)
    event.finish()
    for _ in range(2):
        keeping.end(season.pk, owner, world.now)
    assert following.get().season is None
    assert [text for text in letters_to(event.players[0]) if "Winter" in text] == [
        "Winter is over, and you are its champion."
    ]
    form = signed_in(owner).get(reverse("season_new", args=[season.club_id])).context["form"]
    assert (form.ticked, form["points"].value()) == ({following.get().pk}, "10, 6, 4")


def test_a_member_who_is_gone_wins_no_title_but_one_already_won_stands(world, season):
    event = online(world, season)
    event.finish()
    first, second, third, _fourth = event.players
    assert shown(season)[0][1] == first.username
    with world.committing():
        sanction(first, Kind.BAN)
    assert shown(season)[0] == (1, second.username, 6)
    keeping.end(season.pk, season.club.owner, world.now)
    erase(second.pk, world.now)
    (_rank, champion, points), runner_up, *_rest = shown(season)
    assert (champion != second.username, points, runner_up) == (True, 6, (2, third.username, 4))


def test_saving_the_form_keeps_an_event_that_the_series_added_meanwhile(world, season):
    owner, address = signed_in(season.club.owner), reverse("season_edit", args=[season.pk])
    old, dropped = real(world, season), real(world, season)
    foreign = Event(world)
    added = real(world, season)
    form = {"name": "Spring", "points": "5; 3", "later_points": 0, "best": 2}
    owner.post(address, form | {"held": [old.pk, dropped.pk], "events": [old.pk, foreign.pk]})
    assert set(season.events.values_list("pk", flat=True)) == {old.pk, added.pk}
    assert shown(season)[0] == (1, "Ayşe Yılmaz", 10)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"points": "1.000, 500"}, "whole numbers"),
        ({"points": ", ,"}, "whole numbers"),
        ({"points": "3, 5"}, "more than the one above"),
        ({"later_points": 4}, "more than the one above"),
        ({"best": 0}, "greater than or equal to 1"),
        ({"name": "Winter"}, "running already"),
        ({"name": "orospu"}, "may offend"),
    ],
)
def test_bad_terms_are_refused_with_the_cause(season, change, why):
    form = {"name": "Spring", "points": "5, 3", "later_points": 0} | change
    assert why in signed_in(season.club.owner).post(reverse("season_new", args=[season.club_id]), form).text
    assert Season.objects.count() == 1


def test_only_the_clubs_organisers_keep_its_seasons_and_an_empty_one_ends_by_going(world, season):
    admit(season.club, plain := member(), world.now)
    with pytest.raises(PermissionDenied):
        keeping.end(season.pk, plain, world.now)
    event = Event(world, club=season.club, season=season)
    assert keeping.end(season.pk, season.club.owner, world.now) is None
    assert (Season.objects.count(), event.row.season) == (0, None)


def test_outsiders_get_initials_and_the_download_keeps_text_as_text(world, season, client):
    evening = real(world, season, name="=1+1")
    evening.row.walk_ins.filter(name="Ayşe Yılmaz").update(name="=Ayşe Yılmaz")
    pages = [
        season.get_absolute_url(),
        season.club.get_absolute_url(),
        reverse("club_seasons", args=[season.club_id]),
    ]
    owner = signed_in(season.club.owner)
    for page in pages:
        outside = client.get(page).text
        assert ("A. Y." in outside, "Yılmaz" in outside, "Yılmaz" in owner.get(page).text) == (
            True,
            False,
            True,
        )
    address = reverse("season_download", args=[season.pk])
    assert load_workbook(io.BytesIO(client.get(address).content)).active["B2"].value == "A. Y."
    points, places = load_workbook(io.BytesIO(owner.get(address).content))
    assert [cell.value for cell in points[2]] == [1, "=Ayşe Yılmaz", 10, 0, 1, 1, 10]
    assert (points["B2"].data_type, points["G1"].value[-4:], places["C3"].value) == ("s", "=1+1", 2)


def test_the_pages_take_no_more_queries_as_the_club_grows(world, season):
    club, owner = season.club, signed_in(season.club.owner)
    pages = [season.get_absolute_url(), club.get_absolute_url(), "/"]
    pages += [reverse(name, args=[club.pk]) for name in ("club_seasons", "club_events")]

    def grow():
        online(world, season, entrants=8).finish()
        real(world, season, 8)
        Event(world, club=club, starts_at=world.now + timedelta(days=30))
        past = keeping.begin(club, club.owner, TERMS | {"name": "Past"}, world.now)
        past.club = club
        real(world, past)
        keeping.end(past.pk, club.owner, world.now)

    def queries(page):
        owner.get(page)
        _worked_out.cache_clear()
        with CaptureQueriesContext(connection) as asked:
            assert owner.get(page).status_code == 200
        return len(asked)

    grow()
    few = list(map(queries, pages))
    grow()
    assert [page for page, before in zip(pages, few, strict=True) if queries(page) > before] == []


def test_deleting_a_linked_account_splits_no_champion_and_leaves_no_row_in_a_running_season(world, season):
    event, owner = online(world, season), season.club.owner
    event.finish()
    evening, champion = real(world, season), event.players[2]
    evening.do(links.ask, evening.walk_in("Ayşe Yılmaz").pk, champion.username)
    evening.do(links.agree, evening.walk_in("Ayşe Yılmaz").pk, by=champion)
    keeping.end(season.pk, owner, world.now)
    others = shown(season)[1:]
    erase(champion.pk, world.now)
    assert shown(season) == [(1, f"Deleted {champion.pk}", 14), *others]
    keeping.reopen(season.pk, owner)
    assert [row[1:] for row in shown(season)] == [row[1:] for row in others]
