import pytest
from hypothesis import given
from hypothesis import strategies as st

from economy import ledger, terms, wallets
from economy.audit import audit
from economy.escrow import Escrow, NotEnoughChips, Prize, Winner, hold, pay_out, prize, refund
from economy.ledger import LedgerError
from economy.models import Tier
from tests.economy.books import NOW, member_with, total

TABLE = Escrow("table:abc", "/tables/abc/")


def seat(stake, members=4):
    players = [member_with(5000).pk for _ in range(members)] + [None] * (4 - members)
    for number, player in enumerate(players):
        hold(TABLE, player, stake, key=f"seat:{number}", now=NOW)
    return players


def test_a_new_site_has_the_published_tiers_and_fees(db):
    tiers = [(t.title, t.stake, t.min_account_days, t.min_members, t.bot_level) for t in Tier.objects.all()]
    assert tiers == [
        ("Rookie", 100, 0, 1, "medium"),
        ("Amateur", 500, 0, 1, "hard"),
        ("Master", 2000, 3, 2, "hard"),
        ("Elite", 10_000, 3, 2, "hard"),
    ]
    now = terms.current()
    assert (now.fee_percent, now.vip_fee_percent, now.bot_winnings_limit) == (5, 3, 10_000)


@pytest.mark.parametrize(
    ("pot", "winners", "percent", "expected"),
    [(400, 1, 5, (380, 20)), (400, 1, 3, (388, 12)), (2000, 2, 5, (950, 50)), (400, 3, 5, (127, 6))],
)
def test_share_and_fee_are_rounded_down(pot, winners, percent, expected):
    assert prize(pot, winners, percent) == Prize(*expected)


@given(st.integers(0, 10**9), st.integers(1, 4), st.integers(0, 100))
def test_prizes_leave_fewer_odd_chips_than_there_are_winners(pot, winners, percent):
    won = prize(pot, winners, percent)
    assert min(won.chips, won.fee) >= 0
    assert 0 <= pot - winners * (won.chips + won.fee) < winners


def test_tied_winners_each_pay_their_own_fee_once(db):
    players = seat(500)
    for _retry in range(2):
        won = pay_out(TABLE, 2000, [Winner(players[0], 5), Winner(players[2], 3)], key="end", now=NOW)
        assert won == [Prize(950, 50), Prize(970, 30)]
    assert [wallets.balance(player) for player in players] == [5450, 4500, 5470, 4500]
    assert (total(ledger.FEES), audit().problems) == (80, [])


def test_a_bots_share_leaves_the_game_with_no_fee_and_odd_chips_go_to_the_house(db):
    players = seat(100, members=1)
    won = pay_out(TABLE, 400, [Winner(None, 5), Winner(players[0], 5), Winner(None, 5)], key="end", now=NOW)
    assert won == [Prize(133, 0), Prize(127, 6), Prize(133, 0)]
    assert [total(each) for each in (ledger.BOTS, ledger.FEES, ledger.UNCLAIMED, TABLE.holder)] == [
        -34,
        6,
        1,
        0,
    ]


def test_a_pot_that_nobody_wins_goes_to_the_house(db):
    seat(100)
    assert pay_out(TABLE, 400, [], key="end", now=NOW) == []
    assert (total(ledger.UNCLAIMED), total(TABLE.holder)) == (400, 0)


def test_a_refund_returns_every_stake_whole_once(db):
    players = seat(100, members=2)
    for _retry in range(2):
        refund(TABLE, [(player, 100) for player in players], key="void", now=NOW)
    assert [wallets.balance(players[0]), wallets.balance(players[1]), total(ledger.BOTS)] == [5000, 5000, 0]


def test_an_escrow_cannot_pay_twice_under_two_keys(db):
    players = seat(100)
    pay_out(TABLE, 400, [Winner(players[0], 5)], key="end", now=NOW)
    with pytest.raises(LedgerError, match="table:abc holds 0 chips"):
        refund(TABLE, [(players[1], 100)], key="void", now=NOW)


def test_a_stake_needs_the_chips_and_cannot_be_negative(db):
    player = member_with(99).pk
    with pytest.raises(NotEnoughChips):
        hold(TABLE, player, 100, key="a", now=NOW)
    with pytest.raises(LedgerError, match="cannot be -1"):
        hold(TABLE, player, -1, key="a", now=NOW)
    assert wallets.balance(player) == 99


def test_an_escrow_cannot_pose_as_a_wallet(db):
    victim, thief = member_with(100), member_with(0)
    with pytest.raises(LedgerError, match="no escrow account"):
        refund(Escrow(f"wallet:{victim.pk}", ""), [(thief.pk, 100)], key="a", now=NOW)


def test_a_free_table_writes_nothing(db):
    hold(TABLE, None, 0, key="a", now=NOW)
    assert pay_out(TABLE, 0, [Winner(None, 5)], key="end", now=NOW) == [Prize(0, 0)]
    assert audit().transfers == 0
