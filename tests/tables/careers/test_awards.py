from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections
from django.urls import reverse

from accounts.models import User
from economy import shop
from rules_engine import PRESETS, Phase, Rules, choose_move, view
from tables import kinds
from tables.careers import members
from tables.careers.ratings import rating_of
from tables.models import Career, Control, Family, LoggedMove, Mover, Rewards
from tables.play import dealing, moves
from tables.play.changes import changing
from tables.seats import occupants, seating, starting
from tests.accounts.people import guest, member, staff_client
from tests.economy.books import NOW
from tests.tables.careers.results import count, ended, finish, played

pytestmark = pytest.mark.django_db

# Its deals do not end in a tie of all four.
SECRET = "01" * 32
LEFT = {"control": Control.LEFT}


@pytest.fixture
def four():
    return [member() for _seat in range(4)]


def test_every_preset_belongs_to_one_of_the_three_games():
    assert {game.family for game in PRESETS.values()} == set(Family.values)


@pytest.mark.parametrize(
    ("places", "sp", "xp"),
    [
        ((3, 1, 4, 2), [5, 20, 2, 10], [15, 40, 15, 15]),
        ((1, 1, 3, 3), [20, 20, 5, 5], [40, 40, 15, 15]),
        ((1, 2, 2, 2), [20, 10, 10, 10], [40, 15, 15, 15]),
    ],
)
def test_sp_go_by_place_and_xp_by_hands_and_the_win(four, places, sp, xp):
    seats = played(four, places, hands=[finish()] * 3)
    assert [(seat.sp, seat.xp) for seat in seats] == list(zip(sp, xp, strict=True))
    assert [(Career.objects.get(user=user).sp, User.objects.get(pk=user.pk).xp) for user in four] == list(
        zip(sp, xp, strict=True)
    )


def test_a_match_counts_once(four):
    table = ended(four)
    for _retry in range(2):
        seats = count(table)
    career = Career.objects.get(user=four[0])
    assert (career.matches, career.sp, seats[0].sp, User.objects.get(pk=four[0].pk).xp) == (1, 20, 20, 30)


@pytest.mark.parametrize("kind", ["private", "computer"])
def test_private_and_computer_games_give_nothing(four, kind):
    seats = played(four, kind=kind)
    assert {(seat.sp, seat.xp, seat.rating_change) for seat in seats} == {(0, 0, None)}
    assert not Career.objects.exists()


def test_the_closed_presets_share_a_career_and_the_open_games_have_their_own():
    user = member()
    for preset in PRESETS:
        played([user], (1, 3, 1, 3), preset=preset)
    assert dict(user.careers.values_list("family", "matches")) == {"okey": 3, "101": 3, "51": 1}
    assert rating_of(user.pk, "okey") > rating_of(user.pk, "51") > rating_of(member().pk, "51") == 1500


def test_a_leaver_whose_bot_won_gets_no_sp_no_win_and_only_their_own_hands(four):
    table = ended(four, hands=[finish(0), finish(0, "is_pairs"), finish(0)], seats={0: LEFT})
    for hand, mover in [(0, Mover.PLAYER), (1, Mover.PLAYER), (1, Mover.BOT), (2, Mover.BOT)]:
        LoggedMove.objects.create(
            table=table, hand=hand, seat=0, move={}, mover=mover, version=1, played_at=NOW
        )
    leaver = count(table)[0]
    career = Career.objects.get(user=four[0])
    assert (leaver.sp, leaver.xp, career.wins, career.walkouts, career.finishes) == (0, 10, 0, 1, 1)
    assert leaver.rating_change == played([member() for _seat in range(4)])[3].rating_change < 0


@pytest.mark.parametrize("control", [Control.REPLACED, Control.PLAYER])
@pytest.mark.parametrize(("own_turns", "sp"), [(4, 0), (5, 20)])
def test_playing_fewer_than_half_of_the_turns_is_walking_out_back_or_not(four, control, own_turns, sp):
    seat = played(four, seats={0: {"control": control, "turns": 10, "own_turns": own_turns}})[0]
    career = Career.objects.get(user=four[0])
    assert (seat.sp, career.wins, career.walkouts, seat.rating_change > 0) == (sp, sp > 0, sp == 0, sp > 0)


def test_coming_last_behind_three_leavers_is_coming_last_behind_three_bots():
    deserted = played(
        [member(), guest(), guest(), guest()], (4, 1, 2, 3), seats=dict.fromkeys([1, 2, 3], LEFT)
    )
    assert deserted[0].rating_change == played([member()], (4, 1, 2, 3))[0].rating_change < 0


def test_a_tie_of_all_four_gives_no_sp_no_win_and_no_rating(four):
    seats = played(four, (1, 1, 1, 1))
    assert {(seat.sp, seat.xp, seat.rating_change) for seat in seats} == {(0, 5, 0)}
    assert set(Career.objects.values_list("wins", "sp", "sigma")) == {(0, 0, 6)}
    assert shop.owned(four[0].pk) == set()


def test_each_kind_of_finish_is_counted_for_its_finisher(four):
    kinds = [(), (), ("with_okey", "in_one_go"), ("is_pairs",), ("is_pairs", "with_okey")]
    played(four, hands=[*(finish(0, *kind) for kind in kinds), finish(1), finish()])
    career = Career.objects.get(user=four[0])
    counted = (career.plain_finishes, career.okey_finishes, career.pairs_finishes, career.pairs_okey_finishes)
    assert (counted, career.finishes_in_one_go, career.hands) == ((2, 1, 1, 1), 1, 7)


def test_a_guest_has_a_career_and_bots_and_deleted_members_have_none():
    visitor = guest()
    played([visitor, member(is_deleted=True, is_active=False)])
    assert [career.user for career in Career.objects.all()] == [visitor]


def test_an_admin_changes_what_a_match_gives(client, four):
    staff_client(client)
    client.get(reverse("admin:tables_rewards_changelist"))
    amounts = {
        "sp_first": 30,
        "sp_second": 9,
        "sp_third": 3,
        "sp_fourth": 0,
        "xp_per_hand": 1,
        "xp_per_win": 7,
    }
    client.post(reverse("admin:tables_rewards_change", args=[Rewards.current().pk]), amounts)
    assert [(seat.sp, seat.xp) for seat in played(four)] == [(30, 8), (9, 1), (3, 1), (0, 1)]


def test_each_feat_wins_its_item_and_no_sooner():
    user = member(xp=4435)
    played([user], (4, 1, 2, 3))
    assert shop.owned(user.pk) == {"silver"}
    Career.objects.update(matches=23, wins=48)
    played([user])
    assert shop.owned(user.pk) == {"silver", "winner"}
    played([user])
    assert shop.owned(user.pk) == {"silver", "winner", "laurel", "slate", "midnight"}


def test_a_download_holds_the_career_and_erasure_removes_it_alone(four):
    table = played(four)[0].table
    (career,) = members.export(four[0])
    assert (career["sp"], career["history"][0]["table"]) == (20, table.pk)
    members.erase(four[0], NOW)
    assert (members.export(four[0]), Career.objects.count()) == ([], 3)


@pytest.mark.parametrize("preset", ["classic-teams", "51"])
def test_the_last_move_of_a_real_match_stores_the_awards(four, preset):
    table = seating.open_table(
        kinds.PUBLIC, Rules.from_dict({"preset": preset, "hands": 2}), NOW, secret=SECRET
    )
    with changing(table.pk, NOW) as live:
        for number, user in enumerate(four):
            occupants.seat_person(live, number, user)
            live.seats[-1].salt = "a"
        starting.wait_for_salts(live)
        while (state := live.state).phase != Phase.OVER:
            if state.turn is None:
                dealing.deal(live)
            else:
                moves.play(live, choose_move(view(state, state.turn), "medium", 0), Mover.PLAYER)
    finishers = [hand.result["finisher"] for hand in table.hands.all()]
    for seat in table.seats.all():
        career = Career.objects.get(user=seat.user)
        assert seat.sp == career.sp == {1: 20, 2: 10, 3: 5, 4: 2}[state.places[seat.number]]
        assert seat.xp == seat.user.xp == 10 + 25 * (seat.number in state.winners)
        assert (career.rating, career.finishes) == (1500 + seat.rating_change, finishers.count(seat.number))


@pytest.mark.django_db(transaction=True)
def test_matches_of_the_same_players_that_end_at_once_all_count(four):
    tables = [ended(four[turn % 4 :] + four[: turn % 4]) for turn in range(8)]

    def settle(table):
        try:
            count(table)
        finally:
            connections.close_all()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(settle, tables))
    assert list(Career.objects.values_list("matches", "sp")) == [(8, 74)] * 4
