from datetime import timedelta

import pytest

from accounts.membership.erasure import erase
from accounts.models import Friendship, Sanction
from tables import kinds
from tables.fairplay import flagging, judging, notes
from tables.fairplay.conduct import Play
from tables.fairplay.findings import Sign
from tables.fairplay.matching import kept_apart_from
from tables.fairplay.signs import REMEMBERED
from tables.fairplay.tasks import ROUND_SECONDS, raise_flags
from tables.models import Mover
from tables.models.fairplay import SIGN_NAMES, ConductNote, Flag, Unstudied
from tables.play import settlement
from tables.store import outbox
from tests.accounts.people import member
from tests.economy.books import member_with
from tests.tables.fairplay.histories import START, feeding, note_matches, store_match

pytestmark = pytest.mark.django_db
BLATANT = feeding(20, 20)


@pytest.fixture
def pair():
    return member_with(1000), member_with(1000)


def give(verdict, day):
    flag = Flag.objects.latest("pk")
    judging.judge(flag.pk, verdict, "Looked.", member(), START + timedelta(days=day), seen=flag.status)


@pytest.mark.slow
def test_the_job_works_off_a_backlog_and_flags_a_feeder_but_sanctions_nobody(world, tasks, pair):
    played = [store_match(pair, number, world.now) for number in range(flagging.BATCH + 1)]
    raise_flags()
    tasks.run()
    flag = Flag.objects.get()
    assert (flag.sign, flag.giver, flag.taker, flag.status) == ("feeding", *pair, "open")
    assert {each["table"] for each in flag.finding["exhibits"]} == {table.pk for table in played}
    assert not Unstudied.objects.exists()
    assert not Sanction.objects.exists()


def test_a_backlog_is_left_to_the_next_round_once_that_is_due(world, tasks, settings, monkeypatch):
    monkeypatch.setattr(flagging, "study_batch", lambda _now: True)
    assert settings.CELERY_BEAT_SCHEDULE["raise-fair-play-flags"]["schedule"] == ROUND_SECONDS
    raise_flags()
    world.stand_still(ROUND_SECONDS - 1)
    tasks.waiting.pop().run()
    world.stand_still(1)
    tasks.waiting.pop().run()
    assert not tasks.waiting


@pytest.mark.parametrize("how", [{"trick": None}, {"mover": Mover.CLOCK}, {"mover": Mover.BOT}])
@pytest.mark.slow
def test_honest_play_and_moves_made_for_a_player_raise_no_flag(pair, how):
    for number in range(flagging.BATCH):
        store_match(pair, number, START, **how)
    flagging.study_batch(START)
    assert ConductNote.objects.count() == 2 * flagging.BATCH
    assert not Flag.objects.exists()


@pytest.mark.slow
def test_a_staked_match_is_studied_once_it_is_over_and_not_before(world, pair):
    players = world.public_match(pair, tier="rookie", hands=1)
    raise_flags()
    with pytest.raises(ValueError, match="has not finished"):
        notes.conduct_at(players[0].table)
    assert not ConductNote.objects.exists()

    players[1].leave()
    world.play_out(players[:1])
    outbox.deliver(world.now)
    raise_flags()
    (stayed,), (left,) = (notes.history_of(player.user.pk, world.now) for player in players)
    assert (stayed.match.stake, stayed.match.crowd, stayed.seat) == (100, 2, players[0].seat.number)
    assert stayed.was_paid == (players[0].seat.prize > stayed.match.stake)
    assert stayed.play != Play()
    assert (left.play, left.walked_out, stayed.walked_out) == (Play(), True, False)


def test_a_voided_match_is_not_studied(world, pair):
    players = world.public_match(pair)
    settlement.void(players[0].table_id, world.now)
    outbox.deliver(world.now)
    assert not Unstudied.objects.exists()


def test_a_flag_has_a_name_for_every_sign_of_the_detector():
    assert list(SIGN_NAMES) == list(Sign)


@pytest.mark.parametrize("kind", kinds.POLICIES)
def test_only_matches_with_something_to_cheat_for_are_studied(pair, kind):
    store_match(pair, 0, START, kind=kind)
    assert Unstudied.objects.exists() == (kind in ("public", "running", "tournament"))


@pytest.mark.slow
def test_a_match_that_fails_holds_up_no_other_and_counts_once_when_tried_again(pair, monkeypatch):
    for number in range(2):
        store_match(pair, number, START)
    with monkeypatch.context() as patch:
        patch.setattr(flagging, "examine", None)
        flagging.study_batch(START)
    assert (Unstudied.objects.count(), ConductNote.objects.count()) == (2, 4)
    flagging.study_batch(START + flagging.RETRY)
    assert (Unstudied.objects.count(), ConductNote.objects.count()) == (0, 4)


def test_an_open_flag_gains_evidence_and_an_upheld_one_keeps_what_it_was_judged_on(pair):
    note_matches(*pair, range(3), BLATANT)
    note_matches(*pair, [3], BLATANT)
    assert Flag.objects.get().matches == 4
    give(Flag.Status.UPHELD, 4)
    note_matches(*pair, [5], BLATANT)
    assert Flag.objects.get().matches == 4


def test_a_dismissed_flag_returns_only_on_new_evidence_that_is_enough_by_itself(pair):
    note_matches(*pair, range(6), BLATANT)
    give(Flag.Status.DISMISSED, 6)
    note_matches(*pair, [7, 8], BLATANT)
    assert Flag.objects.count() == 1
    note_matches(*pair, [9], BLATANT)
    assert Flag.objects.get(status="open").matches == 3


def test_sitting_together_is_one_flag_for_both_and_one_dismissal(pair):
    note_matches(*pair, range(15))
    assert Flag.objects.get().sign == "together"
    give(Flag.Status.DISMISSED, 15)
    note_matches(*pair, [16])
    assert Flag.objects.count() == 1


@pytest.mark.parametrize(("accepted_at", "flags"), [(START, 0), (None, 1)])
def test_only_an_accepted_friendship_explains_sitting_together(pair, accepted_at, flags):
    Friendship.objects.create(sender=pair[1], recipient=pair[0], asked_at=START, accepted_at=accepted_at)
    note_matches(*pair, range(15))
    assert Flag.objects.count() == flags


@pytest.mark.parametrize(
    ("verdict", "tier", "apart"),
    [(None, "rookie", True), ("upheld", "rookie", True), ("dismissed", "rookie", False), (None, "", False)],
)
@pytest.mark.parametrize("first", [0, 1])
def test_play_now_keeps_a_flagged_pair_apart_at_staked_tables(world, pair, verdict, tier, apart, first):
    note_matches(*pair, range(3), BLATANT)
    if verdict:
        give(Flag.Status(verdict), 3)
    one, other = (world.play_now(user, tier=tier) for user in (pair[first], pair[1 - first]))
    assert (one.table_id != other.table_id) == apart


def test_who_is_kept_apart_takes_one_query(pair, django_assert_num_queries):
    note_matches(*pair, range(3), BLATANT)
    with django_assert_num_queries(1):
        assert kept_apart_from(pair[1].pk) == {pair[0].pk}


def test_old_notes_are_deleted_and_the_flag_stays(pair):
    note_matches(*pair, range(3), BLATANT)
    flagging.study_batch(START + REMEMBERED + timedelta(days=2))
    assert (ConductNote.objects.count(), Flag.objects.count()) == (2, 1)


def test_deleting_an_account_deletes_its_notes_and_no_more_are_made(pair):
    note_matches(*pair, range(3), BLATANT)
    store_match(pair, 0, START)
    erase(pair[0].pk, START)
    flagging.study_batch(START)
    assert set(ConductNote.objects.values_list("user", flat=True)) == {pair[1].pk}
    assert Flag.objects.get().taker == pair[1]


@pytest.mark.parametrize(("status", "kept"), [(Flag.Status.OPEN, 1), (Flag.Status.DISMISSED, 0)])
def test_a_standing_flag_outlives_one_of_its_two_accounts_but_not_both(pair, status, kept):
    giver, taker = pair
    Flag.objects.create(
        sign="chips", giver=giver, taker=taker, status=status, finding={}, matches=3, raised_at=START
    )
    erase(giver.pk, START)
    assert Flag.objects.count() == kept
    erase(taker.pk, START)
    assert not Flag.objects.exists()
