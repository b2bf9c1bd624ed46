"""What the lobby says of who is where, and what it remembers."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse

from accounts.parts import Reader, sights
from accounts.social import friends
from economy.models import Tier
from rules_engine import PRESETS
from tables.lobby import menu
from tables.lobby.hall import crowd, floor, listing
from tables.models import Seat
from tables.running import wishes
from tests.accounts.moderation.staff import signed_in
from tests.accounts.people import guest, member
from tests.economy.books import member_with
from tests.tables.running.evening import company, end_hand, next_hand, press_play
from tests.tournaments.hall import Event


def pools():
    return re.search('value="(.*?)"', crowd.sight(floor.current()).draw())[1].split()


def listed(user=None):
    return listing.shown_to(floor.current(), user, 5)


def befriended(world, one, other):
    friends.befriend(one, other, world.now)
    friends.befriend(other, one, world.now)
    return other


def test_counts_are_of_the_people_at_each_game_stake_and_length_and_never_of_bots(world):
    company(world, [guest(), guest()], "101")
    world.public_match([guest()], "canak")
    press_play(world, member_with(100), "101", "rookie")
    world.play_now(preset="51")
    world.open_room(preset="101")
    world.play_computer(preset="101")
    assert pools() == ["101::hand:2:2", "101:rookie:hand:1:1", "51::match:1:1", "canak::match:1:0"]
    assert "5 online</data>" in Client().get("/").text


def test_people_between_hands_count_once_and_those_who_have_gone_not_at_all(world):
    staying, _reading, leaving = company(world, [guest(), guest(), guest()])
    end_hand(world, staying)
    staying.again().arrive()
    assert pools() == ["classic::hand:3:3"]
    leaving.do(wishes.leave_after, True)
    assert pools() == ["classic::hand:2:2"]
    world.stand_still(21)
    assert pools() == ["classic::hand:1:1"]
    Seat.objects.update(absent_since=world.now - timedelta(minutes=1))
    assert pools() == []


def test_a_running_table_is_listed_with_its_bots_unmarked_and_is_not_sent_again_for_each_hand(world, client):
    players = company(world, [member(), guest()])
    before, page = listed().stamp, listed().draw()
    assert all(seat.name in page for seat in players[0].table.seats.all())
    assert not re.search(r"\bbots?\b", page, re.IGNORECASE)
    players = next_hand(world, players)
    assert listed().stamp == before
    [link] = re.findall('href="(.*?)"', page)
    assert client.get(link).url == f"/tables/{players[0].table_id}/watch/"
    assert "That table has closed" in client.get("/watch/gone/", follow=True).text


def test_a_staked_running_table_is_listed_without_its_players(world):
    (player,) = company(world, [member_with(100)], tier="rookie")
    page = listed().draw()
    assert "Rookie 20" in page
    assert not any(seat.name in page or seat.face in page for seat in player.table.seats.all())


def test_a_block_hides_a_running_table_from_the_two_whom_it_parts(world):
    seated, blocker = member("Nermin"), member()
    company(world, [seated])
    friends.block(blocker, seated, world.now)
    assert ["Nermin" in listed(user).draw() for user in (blocker, member(), None)] == [False, True, True]


def test_a_spectator_who_asks_for_a_seat_gets_that_game_and_stake(world):
    (player,) = company(world, [member_with(100)], "51", "rookie")
    browser, address = signed_in(member_with(100)), f"/tables/{player.table_id}/sit/"
    assert "Prize 76" in browser.get(address).text
    browser.post(address)
    table = Seat.objects.get(user=browser.user).table
    assert (table.preset, table.stake, table.status, table.policy.is_running) == ("51", 20, "waiting", True)


def test_play_remembers_the_game_the_stake_and_the_length(world):
    browser = signed_in(member_with(500))

    def after(path, **form):
        table_id = browser.post(path, form).url.split("/")[-2]
        Seat.objects.filter(table=table_id).delete()
        return chosen()

    def chosen():
        checked = re.findall(r'name="(\w+)" value="(.*?)"[^>]* checked', browser.get("/").text)
        return " ".join(value for _name, value in checked).strip()

    assert chosen() == "101 hand"
    assert after("/play/", preset="51", tier="rookie:100", length="hand") == "51 hand rookie:100"
    assert after("/play/", preset="canak", tier="rookie:100", length="match") == "canak match rookie:100"
    assert after("/play/computer/", preset="classic") == "classic hand rookie:100"
    assert after("/play/", preset="classic", tier="rookie:100", length="match") == "classic match rookie:100"
    Tier.objects.filter(slug="rookie").update(stake=5000)
    assert chosen() == "classic match"


def test_every_game_has_a_tile_and_a_usual_length():
    cards = menu.game_cards()
    assert sorted(card.name for card in cards) == sorted(PRESETS)
    assert all(0 < card.hand_minutes < card.match_minutes for card in cards)


def test_the_first_screen_has_the_next_event_that_anybody_may_enter(world, client):
    assert "None is planned" in client.get("/").text
    soon = world.now + timedelta(minutes=30)
    Event(world, name="Closed Cup", by_invitation=True, starts_at=soon)
    Event(world, name="Later Cup", starts_at=soon + timedelta(days=1))
    event = Event(world, name="Evening Cup")
    page = client.get("/").text
    assert f'href="/tournaments/{event.pk}/"' in page
    assert re.findall(r"\w+ Cup", page) == ["Evening Cup"]


def test_the_refill_takes_the_place_of_the_bonus_until_it_is_claimed(world, client):
    client.force_login(member())
    poor = client.get("/").text
    refilled = client.post(reverse("claim_refill"), {"next": "/"}, follow=True).text
    offers = [re.findall(r"(Take|Claim) \d+ chips", page) for page in (poor, refilled)]
    assert offers == [["Take"], ["Claim"]]


def a_card(request, now):
    return f"A card for {request.user}"


def test_a_higher_app_adds_a_tile_or_a_section(world, settings):
    settings.LOBBY_TILES = settings.LOBBY_SECTIONS = [f"{__name__}.a_card"]
    assert signed_in(member("Nermin")).get("/").text.count("A card for Nermin") == 2


@pytest.fixture
def me(world):
    return signed_in(member_with(100, "Nermin", last_seen=world.now))


def ways_to_friends(browser):
    return re.findall(r'id="join-\d+"[^>]* (?:href|formaction)="(.*?)"', browser.get("/").text)


def test_only_friends_who_are_online_are_shown_each_to_their_own_in_one_query(
    world, me, django_assert_num_queries, monkeypatch
):
    online = befriended(world, me.user, member("Cemal", last_seen=world.now))
    befriended(world, me.user, member("Away", last_seen=world.now - timedelta(hours=1)))
    banned = befriended(world, me.user, member("Banned", last_seen=world.now))
    banned.is_banned = True
    banned.save()
    friends.befriend(me.user, asked := member("Asked", last_seen=world.now), world.now)
    present = floor.current()
    monkeypatch.setattr(floor, "current", lambda: present)
    with django_assert_num_queries(1):
        seen = sights("friends", [Reader(user, None) for user in (me.user, online, asked, None)], world.now)
    names = [re.findall("Nermin|Cemal|Away|Banned|Asked", sight.draw()) for sight in seen]
    assert names == [["Cemal"], ["Nermin"], [], []]
    assert f'data-part="friends" data-stamp="{seen[0].stamp}"' in me.get("/").text


def test_a_friend_at_a_free_table_is_joined_from_the_lobby(world, me):
    friend = befriended(world, me.user, member(last_seen=world.now))
    company(world, [friend], "51")
    [way] = ways_to_friends(me)
    assert "not among your friends" in signed_in(member()).post(way, follow=True).text
    address = me.post(way, {"preset": "101"}).url
    seat = Seat.objects.get(user=me.user)
    assert (address, seat.table.preset, seat.joined) == (seat.table.get_absolute_url(), "51", friend.pk)


def test_the_lobby_neither_leads_to_a_friends_staked_table_nor_says_which_it_is(world, me):
    friend = befriended(world, me.user, member_with(100, last_seen=world.now))
    company(world, [friend], "51", "rookie")
    assert ways_to_friends(me) == []
    assert "51" not in re.sub(f"<.*?>|{friend.username}", "", me.get("/").context["circle"].panel())
    assert "Nobody chooses their opponents" in me.post(f"/play/join/{friend.pk}/", follow=True).text


def test_two_friends_sit_down_as_partners_by_an_invitation(world, me):
    friend = signed_in(befriended(world, me.user, member_with(100, last_seen=world.now)))
    [way] = ways_to_friends(me)
    assert re.findall('name="preset" value="(.*?)"', me.get(way).text) == ["101-teams", "classic-teams"]
    assert Client().get(way).url.startswith("/accounts/login/")
    address = me.post(way, {"preset": "101-teams", "tier": "rookie:100"}).url

    accept = re.search(r'formaction="([^"]*accept[^"]*)"', friend.get("/").text)[1]
    page = friend.post(accept, follow=True)
    assert "Rookie 20" in page.text
    form = dict(re.findall('type="hidden" name="(preset|tier)" value="(.*?)"', page.text))
    assert friend.post(page.wsgi_request.path, form).url == address
    first, second = Seat.objects.values_list("number", flat=True)
    assert second - first == 2
