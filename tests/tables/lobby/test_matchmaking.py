import pytest

from accounts.social import friends
from economy.wallets import balance
from tables.lobby import rematch
from tables.models import Seat, Status, Table
from tables.refusals import Refused
from tables.seats import bot_names, presence, seating, starting
from tests.accounts.people import guest, member
from tests.tables.play.test_stakes import veteran
from tests.tables.world import Player


def test_players_who_want_the_same_game_meet_at_one_table(world):
    first, second, other = world.play_now(), world.play_now(), world.play_now(preset="101")
    assert first.table_id == second.table_id != other.table_id


def test_bots_fill_a_public_table_after_ten_seconds(world):
    player = world.play_now().arrive()
    world.wait(9.9)
    assert player.frame["seats"].count(None) == 3
    world.wait(0.1)
    assert player.table.status == Status.PLAYING
    assert len({seat["name"] for seat in player.frame["seats"]}) == 4


def test_bots_at_a_public_table_look_like_people_unless_the_site_labels_them(world, settings):
    (player,) = world.public_match([member()])
    looks = [
        seat | {"name": bool(seat["name"]), "face": bool(seat["face"])} for seat in player.frame["seats"]
    ]
    assert looks == [looks[0]] * 4
    settings.LABEL_BOTS = True
    assert [seat["bot"] for seat in player.frame["seats"]].count(True) == 3


def test_a_bot_never_bears_a_members_name(world):
    for name in bot_names.FIRST_NAMES:
        member(name.upper())
    names = [seat.name for seat in world.play_computer().table.seats.all() if seat.is_bot]
    assert len(set(names) - set(bot_names.FIRST_NAMES)) == 3


def test_four_people_are_dealt_to_as_soon_as_their_salts_are_in(world):
    players = [world.play_now() for _ in range(4)]
    for player in players:
        assert player.table.status == Status.WAITING
        player.arrive()
    assert players[0].table.status == Status.PLAYING


def test_a_salt_that_does_not_come_is_empty_and_cannot_come_later(world):
    player = world.play_computer()
    world.wait(60)
    assert player.connect()["table"]["status"] == "waiting"
    world.wait(3)
    assert player.table.status == Status.PLAYING
    with pytest.raises(Refused, match="shuffled already"):
        player.do(starting.add_salt, "abc")
    assert player.seat.salt == ""


def test_a_seats_first_salt_stands(world):
    player = world.play_now().arrive()
    player.do(starting.add_salt, player.seat.salt)
    with pytest.raises(Refused, match="sent its salt already"):
        player.do(starting.add_salt, "abc")


def test_a_player_who_sits_at_the_last_moment_has_time_to_send_a_salt(world):
    world.play_now().arrive()
    world.wait(9.5)
    late = world.play_now()
    world.wait(2)
    assert late.table.status == Status.WAITING


def test_no_match_starts_for_a_player_who_never_arrives(world):
    player = world.play_now().arrive()
    player.do(presence.disconnect)
    world.wait(45)
    assert player.table.status == Status.CLOSED
    assert not Seat.objects.exists()


def test_a_player_sits_at_one_live_table_but_may_also_play_the_computer(world):
    player = world.play_now()
    with pytest.raises(seating.AlreadySeated) as caught:
        world.play_now(player.user, preset="101")
    assert caught.value.table.pk == player.table_id
    assert Table.objects.count() == 1
    assert world.play_computer(player.user).table_id != player.table_id


def test_unfinished_games_against_the_computer_are_limited(world):
    user = guest()
    for hands in range(seating.MOST_COMPUTER_GAMES):
        world.play_computer(user, hands=hands + 1)
    with pytest.raises(Refused, match="10 unfinished games"):
        world.play_computer(user)


@pytest.mark.parametrize("blocker", [0, 1])
def test_a_block_keeps_two_players_apart_whichever_of_them_made_it(world, blocker):
    pair = [member(), member()]
    friends.block(pair[blocker], pair[1 - blocker], world.now)
    first, second = (world.play_now(user) for user in pair)
    assert first.table_id != second.table_id
    second.leave()
    with pytest.raises(Refused, match="cannot join"):
        seating.sit_at_public_table(pair[1], first.table_id, world.now)


def test_given_a_choice_a_player_joins_the_table_nearest_in_rating(world):
    pair = [member(), member()]
    friends.block(*pair, world.now)
    far, near = (world.play_now(user) for user in pair)
    Seat.objects.filter(table=far.table_id).update(rating=far.seat.rating + 400)
    assert world.play_now().table_id == near.table_id


def test_a_closed_account_gets_no_seat(world):
    with pytest.raises(Refused):
        world.play_now(member(is_active=False))
    with pytest.raises(Refused):
        world.play_computer(member(date_of_birth=None))
    assert not Table.objects.exists()


def test_play_again_against_the_computer_keeps_the_set_up(world):
    player = world.play_computer(level="easy", start=30, hands=1).arrive()
    with pytest.raises(Refused, match="not over"):
        player.do(rematch.play_again)
    world.play_out([player])
    again = player.again()
    assert (again.table.rules, again.table.bot_level) == (
        {"preset": "classic", "start": 30, "hands": 1},
        "easy",
    )
    assert again.table.secret != player.table.secret


def sit_at(world, table_id, user):
    return Player(world, user, seating.sit_at_public_table(user, table_id, world.now))


@pytest.mark.parametrize("waiting", [1, 3])
@pytest.mark.parametrize(("is_one_player", "seconds"), [(True, 10), (False, 13)])
def test_sitting_and_standing_every_second_does_not_hold_up_the_deal(world, waiting, is_one_player, seconds):
    first, *_ = [world.play_now().arrive() for _ in range(waiting)]
    began, pest = world.now, guest()
    for _ in range(20):
        if first.table.status == Status.WAITING:
            sit_at(world, first.table_id, pest if is_one_player else guest()).leave()
            world.wait(1)
    assert (first.table.started_at - began).total_seconds() == seconds


def test_the_second_member_of_a_master_table_does_not_restart_its_countdown(world):
    first, second = (world.play_now(veteran(world), tier="master").arrive() for _ in range(2))
    world.wait(4)
    second.leave()
    world.wait(4)
    assert sit_at(world, first.table_id, second.user).seconds_left == 2


def test_a_new_second_member_gets_a_whole_countdown(world):
    first, second = (world.play_now(veteran(world), tier="master").arrive() for _ in range(2))
    second.leave()
    world.wait(60)
    assert sit_at(world, first.table_id, veteran(world)).seconds_left == 10


def test_sitting_again_draws_no_new_seat_though_others_come_and_go(world):
    first, player = world.play_now().arrive(), world.play_now()
    number = player.seat.number
    for user in [guest(), guest()] * 4:
        player.leave()
        other = world.play_now(user)
        assert sit_at(world, first.table_id, player.user).seat.number == number
        other.leave()


def test_a_new_table_draws_no_new_seat_until_a_match_has_been_dealt(world):
    user, drawn = guest(), set()
    for _ in range(16):
        player = world.play_now(user)
        number = player.seat.number
        player.leave()
        assert world.play_now(user).seat.number == number
        drawn.add(number)
        Table.objects.update(status=Status.FINISHED, started_at=world.now, ended_at=world.now)
        Seat.objects.update(engaged=False)
    assert len(drawn) > 1


def test_a_block_at_a_waiting_public_table_stands_the_blocker_up_with_their_stake(world):
    blocker, blocked = (world.play_now(veteran(world, 1000), tier="rookie").arrive() for _ in range(2))
    friends.block(blocker.user, blocked.user, world.now)
    assert [seat.user for seat in blocked.table.seats.all()] == [blocked.user]
    assert balance(blocker.user.pk) == 1000


def test_a_block_moves_nobody_after_the_deal_or_at_another_table(world):
    one, other = world.public_match([member(), member()])
    apart = [world.play_now(member(), preset) for preset in ("101", "51")]
    for blocker, blocked in [(one, other), apart]:
        friends.block(blocker.user, blocked.user, world.now)
    assert all(player.seat.is_self_played for player in (one, other, *apart))
