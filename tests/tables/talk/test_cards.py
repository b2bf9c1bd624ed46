import json
from datetime import timedelta

import pytest

from accounts.membership.erasure import erase
from accounts.models import Friendship, User
from accounts.moderation.sanctions import Kind
from accounts.social import friends
from tables.models import Career
from tables.refusals import Refused
from tests.accounts.moderation.staff import sanction, signed_in
from tests.accounts.people import member
from tests.tables.talk.talking import bot_seat, request


@pytest.fixture
def told(monkeypatch):
    frames = []
    monkeypatch.setattr("tables.talk.cards.deliver", lambda seat, frame: frames.append((seat.user, frame)))
    return frames


def card(reader, of):
    return request(reader, "card", seat=of.seat.number)


def test_a_card_gives_the_level_and_the_record_of_all_games(strangers):
    reader, other, _guest = strangers
    User.objects.filter(pk=other.user.pk).update(xp=5000)
    for family in ("okey", "101"):
        Career.objects.create(
            user=other.user, family=family, mu=1, sigma=1, rating=1, hands=9, matches=3, wins=1
        )
    career = card(reader, other)["career"]
    assert (career["hands"], career["matches"], career["wins"]) == (18, 6, 2)
    assert career["level"] == User.objects.get(pk=other.user.pk).level > 1


def test_a_bots_seat_is_unmarked_but_its_card_says_what_it_is_and_offers_nothing(strangers):
    reader, bot = strangers[0], bot_seat(strangers[0])
    assert reader.frame["seats"][bot]["bot"] is False
    shown = request(reader, "card", seat=bot)
    assert (shown["bot"], shown["career"], shown["friendship"], shown["treats"]) == (True, None, None, None)
    with pytest.raises(Refused):
        request(reader, "befriend", seat=bot)


def test_only_two_members_are_offered_friendship(strangers):
    one, other, guest = strangers
    pairs = [(one, other), (one, guest), (guest, one), (one, one)]
    assert [card(*pair)["friendship"] for pair in pairs] == ["stranger", None, None, None]
    with pytest.raises(Refused):
        request(guest, "befriend", seat=one.seat.number)


def test_two_players_become_friends_at_the_table_and_each_is_told_once(strangers, told):
    one, other, _guest = strangers
    for _twice in range(2):
        assert request(one, "befriend", seat=other.seat.number)["friendship"] == "asked"
    assert request(other, "talk")["asking"] == [one.seat.number]
    assert card(other, one)["friendship"] == "asking"
    for _twice in range(2):
        assert request(other, "befriend", seat=one.seat.number)["friendship"] == "friend"
    assert request(other, "talk")["asking"] == []
    assert list(friends.friends_of(one.user)) == [other.user]
    assert [(user, frame["accepted"]) for user, frame in told] == [(other.user, False), (one.user, True)]


def test_a_muted_players_request_does_not_disturb_the_table(strangers, told):
    one, other, _guest = strangers
    request(other, "mute", seat=one.seat.number)
    request(one, "befriend", seat=other.seat.number)
    assert (told, request(other, "talk")["asking"]) == ([], [])


def test_a_block_stops_a_request_and_shows_only_on_the_blockers_side(strangers, told):
    one, other, _guest = strangers
    request(other, "block", seat=one.seat.number)
    assert (card(one, other)["friendship"], card(other, one)["friendship"]) == ("stranger", "blocked")
    with pytest.raises(Refused):
        request(one, "befriend", seat=other.seat.number)
    assert (told, Friendship.objects.count()) == ([], 0)


@pytest.mark.parametrize("is_banned", [True, False])
def test_neither_the_card_nor_the_seat_of_a_banned_or_deleted_player_shows_them(strangers, world, is_banned):
    reader, gone, _guest = strangers
    number = gone.seat.number
    if is_banned:
        sanction(gone.user, Kind.BAN)
    else:
        erase(gone.user.pk, world.now)
    shown = request(reader, "card", seat=number)
    assert (shown["bot"], shown["career"], shown["friendship"], shown["treats"]) == (False, None, None, None)
    assert reader.frame["seats"][number]["face"] == ""
    assert gone.user.username not in json.dumps(reader.frame)


def test_friends_lists_those_lately_played_with_but_nobody_blocked_banned_or_only_waited_with(world):
    me, met, blocker, banned = (member(name) for name in ("Deniz", "Sevda", "Kaba", "Yasak"))
    host = world.open_room(member("Bekleyen"))
    world.join(host, me).leave()
    world.public_match([me, met, blocker, banned])
    friends.block(blocker, me, world.now)
    sanction(banned, Kind.BAN)

    def listed():
        return [row.person for row in signed_in(me).get("/friends/").context["met"]]

    assert listed() == [met]
    assert f"/friends/{met.pk}/add/" in signed_in(me).get("/friends/").text
    world.stand_still(timedelta(days=31).total_seconds())
    assert listed() == []
