"""The button that gives a fresh site something on."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from accounts.moderation.roles import Role
from tables.store import pulses
from tests.accounts.moderation.staff import at_the_desk
from tournaments import tasks
from tournaments.models import Repeat, Stage, Tournament
from tournaments.models.tournament import COMING


def coming():
    events = Tournament.objects.filter(stage__in=COMING).order_by("repeat")
    return [(each.repeat, each.fee, f"{timezone.localtime(each.starts_at):%a %H:%M}") for each in events]


def test_one_click_sets_up_both_series_and_a_second_adds_only_what_is_missing(world):
    desk = at_the_desk(Role.ADMIN)
    for _twice in range(2):
        page = desk.post(reverse("admin:regular_events"), follow=True).text
    both = [(Repeat.DAILY, 0, "Tue 21:00"), (Repeat.WEEKLY, 0, "Sun 16:00")]
    assert (coming(), "Nightly 101" in page, "Sunday Cup" in page) == (both, True, True)
    assert 'id="regulars"' not in desk.get("/admin/").text
    Tournament.objects.filter(repeat=Repeat.WEEKLY).update(stage=Stage.CANCELLED)
    desk.post(reverse("admin:regular_events"))
    assert (coming(), Tournament.objects.count()) == (both, 3)


def test_a_night_to_which_nobody_comes_is_followed_by_the_next(world):
    at_the_desk(Role.ADMIN).post(reverse("admin:regular_events"))
    first = Tournament.objects.filter(pk=Tournament.objects.get(repeat=Repeat.DAILY).pk)
    while due_at := first.get().due_at:
        world.traveller.move_to(max(due_at, world.now + timedelta(seconds=1)))
        pulses.beat(pulses.WEB, world.now)
        tasks.advance()
    assert coming()[0] == (Repeat.DAILY, 0, "Wed 21:00")
