from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse

from accounts.membership.erasure import erase
from accounts.models import User
from accounts.moderation.sanctions import Kind
from economy import shop
from economy.models import Transfer
from tables.daily import playing, streaks
from tables.daily.deals import DAY
from tables.models import Career, Table
from tables.models.daily import DailyScore, DailyTry
from tables.seats import people
from tests.accounts.moderation.staff import sanction
from tests.accounts.people import guest, member
from tests.tables.daily.days import Trier, deal_of, played

# In Istanbul, which ends the day on which `world` begins.
MIDNIGHT = datetime(2026, 3, 10, 21, tzinfo=UTC)


@pytest.mark.parametrize("preset", ["101", "classic"])
def test_bots_answer_the_same_play_alike_whatever_else_a_player_does(world, preset):
    steady, restless = Trier(deal_of(preset)).begin().finish(), Trier(deal_of(preset)).begin()
    while restless.row.ended_at is None:
        world.traveller.shift(timedelta(minutes=3))
        restless.send(type="arrange", layout="0;1;2;R1,")
        restless.send(type="sort", by="pairs", id="s")
        restless.send(type="move", id="no", version=restless.row.version, move={"move": "lay", "melds": []})
        restless.move()
    assert (restless.row.moves, restless.row.score) == (steady.row.moves, steady.row.score)


def test_playing_as_hard_does_scores_par_and_is_never_told_otherwise(world):
    trier = Trier(deal_of()).begin().finish("hard")
    page = trier.page()
    assert (trier.row.score, trier.row.moves) == (trier.deal.par, trier.deal.hard_moves)
    assert page.context["config"]["review"]["parting"] is None
    assert "Level with par" in page.text


def test_the_review_names_the_first_turn_that_left_hards_line(world):
    trier = Trier(deal_of("classic")).begin()
    while (
        len(trier.state.hand.piles[0]) + len(trier.state.hand.taken[1]) < 2 or not trier.state.hand.turn.drawn
    ):
        trier.move("hard")
    frame = trier.next_move("hard")
    other = next(tile for tile in trier.state.hand.rack if tile != frame["move"]["tile"])
    trier.send(**frame | {"move": {"move": "discard", "tile": other}})
    parting = trier.finish().page().context["config"]["review"]["parting"]
    assert (parting["turn"], parting["hard"], parting["played"][0]["tile"]) == (3, [frame["move"]], other)


def test_a_try_goes_on_from_another_device_with_its_arrangement(world):
    phone = Trier(deal_of()).begin()
    last = phone.move()[-1]
    phone.send(type="arrange", layout="0;5;2;R1,")
    laptop = Trier(phone.deal, phone.user).begin()
    [whole] = laptop.send(type="sync")
    assert laptop.begun.url == phone.begun.url
    assert (whole["game"], whole["layout"], whole["clock"]) == (last["game"], "0;5;2;R1,", None)


def test_nothing_gives_a_second_try(world):
    trier = Trier(deal_of()).begin()
    trier.move()
    first = trier.row
    for kind in ("take_back", "hint", "leave", "again", "ready"):
        assert trier.post(type=kind, id="x").status_code == 400
    people.leave_all(trier.user, world.now)
    world.traveller.shift(timedelta(hours=6))
    world.sweep()
    trier.begin(practice="on")
    assert (trier.row.pk, trier.row.moves) == (first.pk, first.moves)
    score = trier.finish().row.score
    assert trier.begin(practice="on").begun.url == trier.deal.get_absolute_url()
    [refusal] = trier.send(type="move", id="late", version=trier.row.version, move={"move": "draw"})
    assert (refusal["type"], DailyTry.objects.get().score) == ("refused", score)


def test_a_move_sent_twice_is_played_and_counted_once(world):
    trier = Trier(deal_of()).begin()
    while trier.row.ended_at is None:
        trier.send(**(frame := trier.next_move()))
        version = trier.row.version
        assert trier.send(**frame) == [{"type": "ack", "id": frame["id"], "version": version, "repeat": True}]
    assert DailyScore.objects.get().players == 1


def test_of_two_tabs_that_move_at_once_the_loser_is_shown_nothing(world):
    trier = Trier(deal_of("classic")).begin()
    while trier.state.hand.turn.drawn:
        trier.move()
    read_by_the_loser = trier.row
    frame = {"type": "move", "version": read_by_the_loser.version}
    trier.send(**frame, id="first", move={"move": "take"})
    drawing = playing.Question(**frame, id="second", move={"move": "draw"})
    [answer] = playing.answer(read_by_the_loser, drawing, world.now)
    assert (answer["code"], trier.row.moves[-1]["move"]) == ("stale", "take")


@pytest.mark.parametrize(
    "frame",
    [
        {},
        {"type": "move"},
        {"type": "move", "id": "a\0", "version": 0, "move": {"move": "draw"}},
        {"type": "move", "id": "a", "version": 10**40, "move": {"move": "draw"}},
        {"type": "move", "id": "a", "version": 0, "move": {"move": "discard", "tile": []}},
        {"type": "sort", "by": "\0"},
        {"type": "arrange", "layout": "x" * 2000},
    ],
)
def test_a_bad_frame_is_refused_and_changes_nothing(world, frame):
    trier = Trier(deal_of()).begin()
    answer = trier.post(**frame)
    assert answer.status_code == 400 or [each["type"] for each in answer.json()["frames"]] == ["refused"]
    assert (trier.row.version, trier.row.layout) == (0, "")


def test_a_try_pays_nothing_and_keeps_nobody_from_a_table(world):
    trier = Trier(deal_of()).begin()
    trier.move()
    assert not Table.objects.exists()
    world.play_now(trier.user)
    trier.finish()
    assert (Transfer.objects.count(), Career.objects.count(), User.objects.get().xp) == (0, 0, 0)


def test_a_try_counts_only_if_it_ends_by_the_sites_midnight(world):
    early, late, idle = (Trier(deal_of()) for _ in range(3))
    late.begin().move()
    world.traveller.move_to(MIDNIGHT - timedelta(seconds=1))
    early.begin().finish()
    world.traveller.move_to(MIDNIGHT)
    late.begin(practice="on").finish()
    assert [(each.row.counts, each.row.is_practice) for each in (early, late)] == [
        (True, False),
        (False, False),
    ]
    assert "ended after midnight" in late.page().text
    assert DailyScore.objects.get().players == 1
    assert (idle.begin().begun.url, idle.row) == ("/daily/", None)


def test_practice_can_be_repeated_and_leaves_the_days_result_alone(world):
    trier = Trier(deal_of()).begin().finish("easy")
    real = DailyTry.objects.values().get()
    world.traveller.shift(DAY)
    first = trier.begin(practice="on").finish().row
    assert "This was practice" in trier.page(practice="on").text
    again = trier.begin(practice="on").row
    assert (again.pk != first.pk, again.moves, trier.begin(practice="on").row.pk) == (True, [], again.pk)
    assert DailyTry.objects.values().get(is_practice=False) == real
    assert DailyScore.objects.get().players == 1


def test_a_visitor_practises_yesterdays_as_a_guest_and_is_asked_to_sign_up_for_todays(world, client):
    today, yesterday = (reverse("daily_begin", args=[deal_of("101", ago).day, "101"]) for ago in (0, 1))
    assert client.post(yesterday, {"practice": "on"}).url == deal_of("101", 1).get_absolute_url()
    table = client.post(yesterday, {"practice": "on", "adult": "on"}).url
    assert client.get(table).status_code == 200
    assert client.post(today, {"practice": "on"}).url == "/accounts/signup/?next=/daily/"
    assert [(each.user.is_guest, each.is_practice) for each in DailyTry.objects.all()] == [(True, True)]
    page = Trier(deal_of("101", 1), guest()).begin(practice="on").finish().page()
    assert ("chart" in page.text, "board" in page.context) == (True, False)


def test_a_break_or_a_suspension_stops_a_try(world):
    resting, suspended = (Trier(deal_of()).begin() for _ in range(2))
    User.objects.filter(pk=resting.user.pk).update(break_until=world.now + DAY)
    sanction(suspended.user, Kind.SUSPENSION)
    assert [each.post(**each.next_move()).status_code for each in (resting, suspended)] == [403, 302]
    assert resting.browser.get(resting.row.get_absolute_url()).status_code == 302
    assert not DailyTry.objects.exclude(version=0).exists()


def test_a_streak_counts_days_of_either_game_and_a_long_one_wins_the_title(world):
    user, seen = member(), []
    for presets in (["101", "classic"], ["classic"], [], ["101"]):
        for preset in presets:
            played(user, deal_of(preset))
        seen.append(streaks.streak_of(user.pk, world.now))
        world.traveller.shift(DAY)
    assert (seen, shop.owned(user.pk)) == ([(1, 2), (2, 1), (2, 0), (1, 1)], set())
    DailyTry.objects.update(streak=streaks.DAYS_FOR_THE_TITLE - 1)
    played(user, deal_of("classic", 1))
    assert shop.owned(user.pk) == set()
    played(user, deal_of())
    assert shop.owned(user.pk) == {streaks.TITLE}
    erase(user.pk, world.now)
    assert not DailyTry.objects.exists()
