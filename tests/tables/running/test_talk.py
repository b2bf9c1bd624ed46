import json

import pytest

from economy import wallets
from tables.play import broadcast
from tables.talk import evidence, voice
from tables.talk.company import company_of
from tests.accounts.people import member
from tests.economy.books import member_with
from tests.tables.running.evening import company, dealt, end_hand, next_hand, press_play
from tests.tables.talk.conftest import relay_settings  # noqa: F401
from tests.tables.talk.talking import request, texts_of


@pytest.fixture
def heard(monkeypatch):
    """By player, the author's seat and the text of each line that reached their socket."""
    sent = []
    monkeypatch.setattr(broadcast, "publish", lambda group, message: sent.append(message))

    def by(player):
        own = (each for each in sent if each.get("connection") == player.caller.connection)
        return [(frame["seat"], frame["text"]) for frame in (json.loads(each["frame"]) for each in own)]

    return by


def test_between_hands_chat_reaches_both_tables_each_in_its_own_numbers(world, heard):
    before, slow = company(world, [member(), member()])
    end_hand(world, slow)
    quick = before.again().arrive()
    request(quick, "chat", text="Ready?")
    request(slow, "chat", text="Coming")
    assert heard(slow) == [(before.seat.number, "Ready?"), (slow.seat.number, "Coming")]
    assert heard(quick) == [(quick.seat.number, "Ready?"), ((slow.seat.number - 1) % 4, "Coming")]


def test_the_evenings_chat_is_recalled_to_those_who_heard_it_and_is_evidence(world):
    players = company(world, [member(), member()])
    request(players[0], "chat", text="First hand")
    end_hand(world, players[0])
    *players, newcomer = dealt(world, *(each.again().arrive() for each in players), press_play(world))
    assert (texts_of(players[1]), texts_of(newcomer)) == (["First hand"], [])
    lines = evidence.chat_around(f"table:{newcomer.table_id}", world.now)
    assert [line.text for line in lines] == ["First hand"]


def test_a_mute_lasts_from_hand_to_hand_until_it_is_lifted(world):
    players = company(world, [member(), member()])
    request(players[0], "mute", seat=players[1].seat.number)
    one, other = next_hand(world, players)
    request(other, "chat", text="Unheard")
    assert request(one, "talk")["muted"] == [other.seat.number]
    assert request(one, "unmute", seat=other.seat.number)["muted"] == []
    assert texts_of(one) == []


def test_a_blocked_bot_does_not_play_on(world):
    [player] = company(world, [member()])
    bot = player.table.seats.filter(user=None).first()
    request(player, "block", seat=bot.number)
    [player] = next_hand(world, [player])
    assert not player.table.seats.filter(evening=bot.evening).exists()


@pytest.mark.usefixtures("relay_settings")
def test_a_call_keeps_its_peers_while_the_company_changes_tables(world):
    def peers(player):
        frame = voice.roster(company_of(player.caller), world.now).frame
        return frame["you"]["peer"], [peer["peer"] for peer in frame["peers"]]

    def join(player):
        request(player, "join_voice", call="the-same-token")
        return player

    quick, slow = map(join, company(world, [member(), member()]))
    before = peers(quick), peers(slow)
    assert before[0][1] == [before[1][0]] != [before[0][0]]
    end_hand(world, quick)
    quick = join(quick.again().arrive())
    assert (peers(quick), peers(slow)) == before


def test_tea_bought_between_hands_is_paid_once_and_stands_for_the_next_hand_only(world):
    giver, slow = company(world, [member_with(100), member()])
    end_hand(world, slow)
    giver = giver.again().arrive()
    for _twice in range(2):
        request(giver, "treat", seat=(slow.seat.number - 1) % 4, treat="tea", price=5)
    world.wait(1)
    players = dealt(world, giver, slow.again().arrive())
    assert request(players[0], "talk")["treats"] == [
        {"seat": players[1].seat.number, "treat": "tea", "hand": 0}
    ]
    assert request(next_hand(world, players)[0], "talk")["treats"] == []
    assert wallets.balance(giver.user.pk) == 95
