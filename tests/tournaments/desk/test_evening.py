from datetime import timedelta

import pytest
from django.urls import reverse

from accounts.moderation.sanctions import Kind
from economy import wallets
from tables.models import Seat
from tables.refusals import Refused
from tests.accounts.moderation.staff import sanction, signed_in
from tests.accounts.parts import sight
from tests.economy.books import fund
from tests.tournaments.hall import CHIPS, Event, letters_to
from tournaments.desk import evening, rulings
from tournaments.entry import entering
from tournaments.models import Act, Repeat, Stage, Status, Tournament

TEN = timedelta(minutes=10)


def press(event, act, by=None, **details):
    act(event.pk, by or event.organiser, event.world.now, **details)


def gathered(world, entrants, present, **terms):
    event = Event(world, swiss_rounds=terms.pop("swiss_rounds", 1), **terms)
    event.enter(entrants)
    press(event, evening.open_check_in)
    for user in event.players[:present]:
        event.do(entering.check_in, user)
    return event


def kinds(event):
    return list(event.row.acts.order_by("pk").values_list("kind", flat=True))


def told(user, words):
    return sum(words in text for text in letters_to(user))


def test_starting_early_with_everybody_there_is_done_once_told_and_no_ruling(world):
    event = gathered(world, 8, 7, fee=100, repeat=Repeat.WEEKLY)
    usual = event.row.starts_at
    for _ in range(2):
        press(event, evening.open_check_in)
        press(event, evening.check_in, user_id=event.players[7].pk)
    for _ in range(2):
        press(event, evening.start_now)
    assert (event.row.round, event.row.starts_at) == (1, world.now)
    assert kinds(event) == [Act.Kind.EARLY_CHECK_IN, Act.Kind.CHECK_IN, Act.Kind.START]
    assert [told(event.players[7], each) for each in ("Check-in is open", "checked you in", "early")] == [
        1,
        1,
        1,
    ]
    assert Tournament.objects.exclude(pk=event.pk).get().starts_at == usual + timedelta(weeks=1)
    event.finish()
    assert event.row.stage == Stage.FINISHED


def test_starting_without_an_entrant_is_a_ruling_so_the_prizes_wait(world):
    event = gathered(world, 9, 8, fee=100)
    late = event.players[8]
    with pytest.raises(Refused, match="Give a reason"):
        press(event, evening.start_now)
    press(event, evening.start_now, reason="The hall closes")
    assert (event.entry(late), wallets.balance(late.pk), told(late, "The hall closes")) == (None, CHIPS, 1)
    event.finish()
    assert (kinds(event)[-1], event.row.stage) == (Act.Kind.SHUT_OUT, Stage.CONFIRMING)


def test_starting_early_never_cancels_an_event_for_too_few(world):
    event = gathered(world, 4, 3)
    with pytest.raises(Refused, match="needs 4 entrants"):
        press(event, evening.start_now, reason="Go")
    assert event.row.stage == Stage.CHECK_IN


def test_an_organiser_who_plays_may_do_whatever_shuts_nobody_out(world):
    event = gathered(world, 4, 3)
    event.do(entering.register, fund(event.organiser, CHIPS))
    with pytest.raises(Refused, match="cannot rule"):
        press(event, evening.start_now, reason="Go")
    with pytest.raises(Refused, match="cannot rule"):
        event.rule(evening.check_out, user_id=event.players[0].pk)
    press(event, evening.add_ten_minutes)
    press(event, evening.check_in, user_id=event.players[3].pk)
    press(event, evening.start_now)
    assert event.row.round == 1


def test_ten_minutes_are_added_once_however_often_it_is_pressed_and_outlast_a_pause(world):
    event = Event(world)
    [player] = event.enter(1)
    event.open_check_in()
    start = event.row.starts_at
    for _ in range(2):
        press(event, evening.add_ten_minutes)
    with pytest.raises(Refused, match="just done that"):
        press(event, evening.add_ten_minutes, delays=1)
    assert (event.row.starts_at, told(player, "ten minutes more")) == (start + TEN, 1)
    event.rule(rulings.pause)
    world.traveller.shift(timedelta(minutes=5))
    event.rule(rulings.resume)
    press(event, evening.add_ten_minutes, delays=1)
    assert event.row.starts_at == start + 2 * TEN + timedelta(minutes=5)


def test_a_pause_does_not_bring_forward_a_start_whose_check_in_opened_early(world):
    event = gathered(world, 1, 0)
    start = event.row.starts_at
    event.rule(rulings.pause)
    event.rule(rulings.resume)
    assert event.row.starts_at == start


def test_a_break_waits_for_a_latecomer_and_ends_when_they_come(world):
    event = Event(world, swiss_rounds=3).start(4)
    with pytest.raises(Refused, match="in a break"):
        press(event, evening.add_ten_minutes, after=1)
    event.decide_round()
    end = event.row.break_ends_at
    press(event, evening.add_ten_minutes, after=1)
    assert event.row.break_ends_at == end + TEN
    [late] = event.enter(1)
    for _ in range(2):
        press(event, evening.start_now, after=1)
    assert (event.row.round, event.entry(late).status, event.row.is_swayed) == (2, Status.PLAYING, False)
    with pytest.raises(Refused, match="Too late"):
        press(event, evening.add_ten_minutes, after=1, delays=1)


def test_checking_out_is_a_ruling_that_is_done_once_and_leaves_the_entrant_free_to_withdraw(world):
    event = gathered(world, 9, 9, fee=100)
    gone = event.players[0]
    for _ in range(2):
        event.rule(evening.check_out, user_id=gone.pk)
    assert (event.entry(gone).is_checked_in, event.row.is_swayed, told(gone, "checked you out")) == (
        False,
        True,
        1,
    )
    event.do(entering.withdraw, gone)
    assert f"· {gone.username}" in sight(f"event/{event.pk}/1/0/1").draw()
    assert "have ruled" in entering.why_not_enter(event.row, event.organiser, world.now)


def test_a_pair_that_is_checked_out_in_play_leaves_its_table_and_both_are_told(world):
    event = Event(world, "101-teams").start(2)
    one, partner = event.players[:2]
    event.rule(evening.check_out, user_id=one.pk)
    assert (event.entry(one).status, told(partner, "your partner out")) == (Status.LEFT, 1)
    assert not Seat.objects.filter(user__in=[one, partner], engaged=True).exists()


def test_the_desk_checks_in_nobody_who_may_not_play_and_does_not_say_why(world):
    event = gathered(world, 2, 0, fee=10)
    seated, barred = event.players
    world.open_room(seated)
    barred.break_until = world.now + TEN
    barred.save()
    for user in (seated, barred):
        with pytest.raises(
            Refused, match=r"cannot be checked in at the moment\. They may be at another table"
        ):
            press(event, evening.check_in, user_id=user.pk)


def test_prizes_wait_if_somebody_whom_the_desk_checked_in_never_came(world):
    event = gathered(world, 8, 7, fee=100)
    absent = event.players[7]
    press(event, evening.check_in, user_id=absent.pk)
    press(event, evening.start_now)
    event.decide_round(away=[absent])
    event.next_round()
    assert event.row.stage == Stage.CONFIRMING


def test_the_desk_shows_who_is_missing_and_which_tables_are_behind_to_organisers_alone(world):
    event = gathered(world, 8, 7)
    part, late = f"desk/{event.pk}/1", event.players[7]
    before = sight(part, event.organiser)
    assert "Missing: 1" in before.draw()
    assert [sight(part, user).draw() for user in (late, None)] == ["", ""]
    desk = signed_in(event.organiser)
    desk.post(reverse("tournament_desk_in", args=[event.pk, late.pk]))
    assert sight(part, event.organiser).stamp != before.stamp
    page = desk.post(reverse("tournament_start", args=[event.pk]), {"after": 0}, follow=True).text
    assert (page.count("Not dealt yet"), page.count(">Away<"), "finished: 0 of 2" in page) == (2, 8, True)
    before = sight(part, event.organiser)
    Seat.objects.filter(user=late).update(connected=True)
    after = sight(part, event.organiser)
    assert (after.stamp != before.stamp, after.draw().count(">Away<")) == (True, 7)
    sanction(event.organiser, Kind.BAN)
    assert sight(part, event.organiser).draw() == ""
