from dataclasses import replace
from datetime import timedelta

import pytest

from accounts.membership.erasure import erase
from accounts.membership.export import data_of
from accounts.models import User
from accounts.moderation.sanctions import Kind
from economy import ledger, statement, wallets
from economy.audit import audit
from economy.models import Terms
from tables.lobby import rooms
from tables.models.talk import Treat
from tables.play import dealing
from tables.refusals import Refused
from tables.talk import tasks, treats
from tests.accounts.moderation.staff import sanction
from tests.economy.books import fund, total
from tests.tables.talk.talking import bot_seat, request


@pytest.fixture
def giver(strangers):
    fund(strangers[0].user, 100)
    return strangers[0]


def treat(giver, recipient, kind="tea", price=5):
    request(giver, "treat", seat=recipient.seat.number, treat=kind, price=price)


def seen_by(player):
    return [(each["seat"], each["treat"], each["hand"]) for each in request(player, "talk")["treats"]]


def test_a_treat_is_paid_for_once_and_its_chips_leave_the_game(giver, strangers, monkeypatch):
    told, recipient = [], strangers[1]
    monkeypatch.setattr(treats, "deliver", lambda seat, frame: told.append((seat.user, frame["for_you"])))
    for kind in ("tea", "tea", "simit"):
        treat(giver, recipient, kind)
    assert (wallets.balance(giver.user.pk), wallets.balance(recipient.user.pk)) == (95, 0)
    assert (total(ledger.SHOP), audit().problems) == (5, [])
    assert statement.page(giver.user.pk).lines[0].detail == "Tea"
    assert sorted(told, key=lambda each: each[0].pk) == [(each.user, each == recipient) for each in strangers]
    assert request(giver, "card", seat=recipient.seat.number)["treats"]["sent"] == "tea"


def test_everybody_sees_the_glass_after_a_reload_but_one_who_has_muted_the_giver(giver, strangers):
    _giver, muter, guest = strangers
    request(muter, "mute", seat=giver.seat.number)
    treat(giver, guest, "coffee")
    guest.connect()
    assert seen_by(guest) == seen_by(giver) == [(guest.seat.number, "coffee", 0)]
    assert seen_by(muter) == []


def test_a_glass_stands_for_one_hand_and_one_bought_between_hands_for_the_next(world):
    players = host, first, second = world.match(people=3, hands=3)
    fund(host.user, 100)
    treat(host, first)
    world.finish_hand(players)
    treat(host, second)
    for player in players:
        player.do(dealing.declare_ready)
    world.wait_until(lambda: host.state.turn is not None)
    for player in (first, second):
        treat(host, player, "simit")
    assert seen_by(host) == [(1, "tea", 0), (2, "tea", 1), (1, "simit", 1)]
    assert wallets.balance(host.user.pk) == 85


def test_a_glass_bought_after_the_last_hand_goes_to_the_next_table_and_no_further(world):
    players = world.match(people=2, hands=1)
    fund(players[0].user, 100)
    world.play_out(players)
    treat(*players)
    standing = []
    for _match in range(2):
        world.wait(1)
        players = [player.again().arrive() for player in players]
        players[0].do(rooms.start)
        standing.append(seen_by(players[1]))
        world.play_out(players)
    assert standing == [[(1, "tea", 0)], []]


REFUSALS = {
    "turned off": lambda giver, other: User.objects.filter(pk=other.user.pk).update(takes_treats=False),
    "muted": lambda giver, other: request(other, "mute", seat=giver.seat.number),
    "blocked": lambda giver, other: request(other, "block", seat=giver.seat.number),
    "blocker": lambda giver, other: request(giver, "block", seat=other.seat.number),
    "left": lambda giver, other: other.leave(),
}


@pytest.mark.parametrize("why", REFUSALS)
def test_one_who_wants_no_treat_gets_none_and_the_giver_is_not_told_why(giver, strangers, why):
    other = strangers[1]
    REFUSALS[why](giver, other)
    assert (
        request(giver, "card", seat=other.seat.number)["treats"]["notice"] == "This player takes no treats."
    )
    with pytest.raises(Refused, match="takes no treats"):
        treat(giver, other)
    assert (wallets.balance(giver.user.pk), Treat.objects.count()) == (100, 0)


def test_nothing_is_bought_for_a_bot_by_a_guest_at_another_price_or_without_the_chips(giver, strangers):
    _giver, poor, guest = strangers
    with pytest.raises(Refused, match="bot"):
        request(giver, "treat", seat=bot_seat(giver), treat="tea", price=5)
    with pytest.raises(Refused, match="No other player"):
        treat(giver, giver)
    with pytest.raises(Refused, match="only members"):
        treat(guest, giver)
    with pytest.raises(Refused, match="price"):
        treat(giver, guest, price=1)
    with pytest.raises(Refused, match="takes 5 chips, and you have 0"):
        treat(poor, guest)
    assert (total(ledger.SHOP), Treat.objects.count()) == (0, 0)


def test_a_chat_mute_stops_treats_too(giver, strangers):
    sanction(giver.user, Kind.CHAT_MUTE, timedelta(hours=1))
    with pytest.raises(Refused):
        treat(giver, strangers[1])
    assert wallets.balance(giver.user.pk) == 100


def test_a_price_of_nothing_turns_treats_off(giver, strangers):
    Terms.objects.update(treat_price=0)
    assert request(giver, "card", seat=strangers[1].seat.number)["treats"] is None
    with pytest.raises(Refused, match="turned off"):
        treat(giver, strangers[1], price=0)


def test_treats_are_limited_in_rate_and_a_repeat_does_not_count(giver, strangers, monkeypatch):
    monkeypatch.setattr(treats, "RATE", replace(treats.RATE, times=1))
    for _twice in range(2):
        treat(giver, strangers[1])
    with pytest.raises(Refused) as refused:
        treat(giver, strangers[2])
    assert (refused.value.code, wallets.balance(giver.user.pk)) == ("too_frequent", 95)


def test_treats_are_in_the_download_and_go_with_an_account_or_after_30_days(giver, strangers, world):
    _giver, other, guest = strangers
    treat(giver, other)
    treat(giver, guest, "simit")
    [received] = data_of(other.user, world.now)["treats"]
    assert (received["treat"], received["given"]) == ("tea", False)
    erase(other.user.pk, world.now)
    assert [each["treat"] for each in data_of(giver.user, world.now)["treats"]] == ["simit"]
    world.stand_still(tasks.KEPT_FOR.total_seconds())
    tasks.delete_old_chat()
    assert (Treat.objects.count(), audit().problems) == (0, [])
