import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import Friendship
from tables.careers import leaderboards, profiles
from tables.models import Career
from tests.accounts.people import guest, member
from tests.economy.books import NOW
from tests.tables.careers.results import finish, played

pytestmark = pytest.mark.django_db


def profile(client, user, **query):
    return client.get(reverse("profile", args=[user.pk]), query)


def with_career(user=None, family="okey", **fields):
    user = user or member()
    Career.objects.create(user=user, family=family, mu=25, sigma=6, **{"rating": 1500} | fields)
    return user


def board(client, **query):
    standings = client.get(reverse("leaderboards"), query).context["standings"]
    return [(standing.rank, standing.career.user) for standing in standings]


def test_a_profile_opens_on_the_game_most_played_with_its_figures_and_no_email(client):
    user = member(title="pasha", frame="nazar")
    played([user])
    for places in [(1, 2, 3, 4), (2, 1, 3, 4), (4, 1, 2, 3)]:
        seat = played([user], places, preset="101", hands=[finish(0, "is_pairs")])[0]
    page = profile(client, user)
    assert (page.context["family"], page.context["finishes"][2]) == ("101", ("Pairs", 3))
    assert (page.context["chart"].first.value, page.context["chart"].last.value) == (
        1500,
        user.careers.get(family="101").rating,
    )
    for text in ("33%", "Pasha", 'data-frame="nazar"', f"/tables/{seat.table_id}/summary/"):
        assert text in page.text
    assert user.email not in page.text
    assert "No public match of Okey 51 yet" in profile(client, user, game="51").text


def test_only_the_player_sees_their_private_games(client):
    user = member()
    for kind in ("public", "private", "computer"):
        played([user], kind=kind)
    assert len(profile(client, user).context["history"].matches) == 1
    client.force_login(user)
    assert len(profile(client, user).context["history"].matches) == 3


def test_the_history_pages_through_every_match_once(client):
    user = member()
    tables = [played([user])[0].table for _match in range(profiles.PAGE_SIZE + 2)]
    first = profile(client, user).context["history"]
    second = profile(client, user, before=first.older).context["history"]
    assert [match.seat.table for match in first.matches + second.matches] == tables[::-1]
    assert second.older is None


def test_what_does_not_exist_is_not_found(client):
    assert profile(client, member(is_deleted=True, is_active=False)).status_code == 404
    assert profile(client, member(), game="chess").status_code == 404
    assert client.get(f"/players/{10**30}/").status_code == 404
    assert client.get(reverse("leaderboards"), {"by": "sigma"}).status_code == 404


def test_level_members_share_a_rank_and_guests_and_closed_accounts_have_none(client):
    third, first, level = with_career(sp=10), with_career(sp=40), with_career(sp=40)
    with_career(guest(), sp=99)
    with_career(member(is_active=False), sp=99)
    with_career(family="51", sp=99)
    assert board(client) == [(1, first), (1, level), (3, third)]


def test_a_rating_is_listed_after_ten_matches(client):
    _lucky, proven = with_career(rating=1900, matches=9), with_career(rating=1400, matches=10)
    assert board(client, by="rating") == [(1, proven)]


def test_a_member_below_the_list_is_shown_their_own_rank_down_to_a_limit(client, monkeypatch):
    monkeypatch.setattr(leaderboards, "LISTED", 1)
    monkeypatch.setattr(leaderboards, "RANKED", 3)
    users = [with_career(sp=sp) for sp in (40, 30, 20, 10)]
    for user, rank in [(users[2], 3), (users[3], None)]:
        client.force_login(user)
        assert board(client) == [(1, users[0]), (rank, user)]


def test_the_friends_board_holds_oneself_and_ones_friends(client):
    reader, friend, _stranger = with_career(sp=1), with_career(sp=2), with_career(sp=3)
    Friendship.objects.create(sender=reader, recipient=friend, asked_at=NOW, accepted_at=NOW)
    client.force_login(reader)
    assert board(client, among="friends") == [(1, friend), (2, reader)]


def test_both_pages_take_a_fixed_number_of_queries(client):
    user, counts = member(), []
    client.force_login(user)
    for _round in range(3):
        for _match in range(2):
            played([user, member(), member()])
        with CaptureQueriesContext(connection) as queries:
            profile(client, user)
            board(client)
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_the_history_links_to_an_opponent_only_while_they_have_a_page(client):
    user, there, gone = member(), member(), member(is_deleted=True, is_active=False)
    played([user, there, gone])
    text = profile(client, user).text
    assert [f'"/players/{other.pk}/"' in text for other in (there, gone)] == [True, False]


def test_a_profile_shows_the_okeys_dealt_beside_the_number_expected(client):
    lucky, unlucky = member(), member()
    played([lucky, unlucky], hands=[finish()] * 10)
    for user, okeys, expected in ((lucky, 20, "2.9"), (unlucky, 0, "2.7")):
        page = profile(client, user).text
        assert f"<dt>Okeys dealt</dt><dd>{okeys}</dd>" in page
        assert f"<dt>Expected</dt><dd>{expected}</dd>" in page


def test_a_banned_member_is_off_the_leaderboards_and_pushes_nobody_down(client):
    with_career(member(is_banned=True), sp=90)
    honest = with_career(sp=10)
    assert board(client) == [(1, honest)]
    assert leaderboards.standing_of(honest.pk, "okey", leaderboards.Measure.SP).rank == 1
