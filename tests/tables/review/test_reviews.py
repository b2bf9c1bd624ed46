from datetime import timedelta
from itertools import count

import pytest
from django.conf import settings
from django.urls import reverse

from tables.models import Mover, Status
from tables.models.review import Review, Share
from tables.review import members, reviews, tasks
from tests.accounts.people import member
from tests.economy.books import NOW
from tests.tables.review.matches import finished

pytestmark = pytest.mark.django_db


def asked(hands=1, now=NOW):
    return reviews.ask_for(finished([member()], hands=hands).seats.get(number=0), now)


def work_one_hand(now=NOW):
    """A clock that leaves time for one hand."""
    readings = count()
    reviews.work(lambda: now + (reviews.SHIFT if next(readings) > 1 else timedelta()))


def progress(*queued):
    return [Review.objects.get(pk=review.pk).done for review in queued]


def test_a_review_is_asked_for_shows_progress_and_is_kept(client):
    user = member()
    url = reverse("review_findings", args=[finished([user], hands=2).pk])
    client.force_login(user)
    assert client.get(url).json()["status"] == "none"
    assert client.post(url).json() == {"status": "working", "hands": 2, "done": 0, "findings": []}
    work_one_hand()
    report = client.get(url).json()
    assert (report["status"], report["done"]) == ("working", 1)
    tasks.review_hands()
    report = client.get(url).json()
    assert (report["status"], report["done"]) == ("done", 2)
    assert [(each["fault"], each["hand"], each["move"]) for each in report["findings"]] == [
        ("missed_finish", 0, 0)
    ]
    assert client.post(url).json() == report


def test_the_worker_is_scheduled_to_look_for_reviews():
    assert tasks.review_hands.name in settings.CELERY_BEAT_SCHEDULE["each-second"]["args"]


def test_only_a_player_of_a_finished_match_has_a_review(client):
    user = member()
    others, live = finished([member()], kind="public"), finished([user], status=Status.PLAYING)
    assert client.post(reverse("review_findings", args=[others.pk])).status_code == 404
    client.force_login(user)
    for table in (others, live):
        assert client.post(reverse("review_findings", args=[table.pk])).status_code == 404
    assert not Review.objects.exists()


def test_moves_that_the_player_did_not_choose_are_not_held_against_them():
    review = asked()
    review.seat.table.moves.filter(seat=0).update(mover=Mover.BOT)
    work_one_hand()
    review.refresh_from_db()
    assert (review.status, review.findings) == ("done", [])


def test_reviews_take_turns_a_hand_at_a_time():
    long, short = asked(hands=3), asked(now=NOW + timedelta(seconds=0.1))
    work_one_hand()
    assert progress(long, short) == [1, 0]
    work_one_hand()
    assert progress(long, short) == [1, 1]


def test_one_hand_is_judged_at_a_time_and_a_lost_one_is_taken_up_again(monkeypatch):
    first, second = asked(), asked()

    def die(seat, hand):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(reviews, "_judge", die)
        work_one_hand()
    reviews.work(lambda: NOW + timedelta(seconds=1))
    assert progress(first, second) == [0, 0]
    reviews.work(lambda: NOW + reviews.CLAIM)
    assert progress(first, second) == [1, 1]


def test_a_review_that_cannot_be_made_is_given_up_holds_nobody_up_and_can_be_asked_for_again():
    broken, sound = asked(), asked()
    hands = broken.seat.table.hands
    deal = hands.get().deal
    hands.update(deal={})
    reviews.work(lambda: NOW)
    assert [Review.objects.get(pk=each.pk).status for each in (broken, sound)] == ["failed", "done"]
    hands.update(deal=deal)
    reviews.ask_for(broken.seat, NOW)
    reviews.work(lambda: NOW)
    assert progress(broken) == [1]


def test_a_members_reviews_and_shares_are_in_their_download_and_go_with_their_account():
    seat = asked().seat
    Share.objects.create(seat=seat, shared_at=NOW)
    work_one_hand()
    data = members.export(seat.user)
    assert data["reviews"][0]["findings"][0]["fault"] == "missed_finish"
    assert data["shared_tables"] == [seat.table_id]
    members.erase(seat.user, NOW)
    assert members.export(seat.user) == {"reviews": [], "shared_tables": []}
