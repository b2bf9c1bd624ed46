"""Banners, and the pause in dealing before maintenance."""

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import parts
from accounts.moderation.roles import Role
from config.models import Banner
from config.ops.banners import board
from economy.audit import audit
from economy.models import Account
from tables.learn.offline import pages
from tables.models import Status
from tables.refusals import Refused
from tests.accounts.moderation.staff import at_the_desk, signed_in
from tests.economy.books import member_with
from tests.tables.running.evening import company, end_hand, press_play

MINUTE = timedelta(minutes=1)


@pytest.fixture(autouse=True)
def _own_board(monkeypatch):
    monkeypatch.setattr(board, "_not_ended", [])


def typed(now, **minutes):
    """The admin's form, with each time so many minutes from now."""
    fields = {"text_tr": "Çay <molası>", "text_en": "Tea <break>"}
    for name, later in minutes.items():
        time = timezone.localtime(now + later * MINUTE)
        fields[name] = f"{time:%Y-%m-%dT%H:%M}"
    return fields


def put_up(world, **minutes):
    desk = at_the_desk(Role.ADMIN)
    assert desk.post(reverse("admin:config_banner_add"), typed(world.now, **minutes)).status_code == 302
    board.read(world.now)
    return desk


def balance(user):
    return Account.objects.get(user=user).balance


def test_a_banner_shows_as_text_in_the_readers_language_from_its_start_to_its_end(
    world, client, django_assert_num_queries
):
    put_up(world, starts_at=1, ends_at=3)
    seen, stamps = [], []
    for _minute in range(4):
        english, turkish = (
            client.get("/rules/", headers={"Accept-Language": each}).text for each in ("en", "tr")
        )
        seen.append(("Tea &lt;break&gt;" in english, "Çay &lt;molası&gt;" in turkish, "Tea &lt;" in turkish))
        with django_assert_num_queries(0):
            [sight] = parts.sights("banner", [None], world.now)
        stamps.append(sight.stamp)
        assert f'data-part="banner" data-stamp="{sight.stamp}"' in turkish
        world.traveller.shift(MINUTE)
    assert seen == [(False, False, False), (True, True, False), (True, True, False), (False, False, False)]
    assert stamps[0] == stamps[3] != stamps[1] == stamps[2]


def test_a_table_carries_the_banner_and_a_page_kept_for_offline_play_does_not(world):
    put_up(world, starts_at=0, ends_at=3)
    player = world.play_computer()
    assert "Tea &lt;break" in signed_in(player.user).get(player.table.get_absolute_url()).text
    assert ["site-banner" in page() for page in (pages.table, pages.sheet, pages.fallback)] == [False] * 3


@pytest.mark.parametrize(
    ("minutes", "field"),
    [
        ({"starts_at": 5, "ends_at": 5}, "ends_at"),
        ({"starts_at": -9, "ends_at": -1}, "ends_at"),
        ({"starts_at": 5, "deals_stop_at": 4, "ends_at": 9}, "deals_stop_at"),
        ({"starts_at": 5, "deals_stop_at": 9, "ends_at": 9}, "deals_stop_at"),
        ({"starts_at": 5}, "ends_at"),
    ],
)
def test_times_that_make_no_sense_are_refused(world, minutes, field):
    page = at_the_desk(Role.ADMIN).post(reverse("admin:config_banner_add"), typed(world.now, **minutes))
    assert list(page.context["adminform"].form.errors) == [field]


def test_before_maintenance_a_hand_is_finished_no_other_is_dealt_and_no_stake_is_kept(world):
    desk = put_up(world, starts_at=0, deals_stop_at=1, ends_at=30)
    assert "Running tables stop dealing at 12:01 (+03)." in Client().get("/").text
    world.wait(45)  # In a whole minute a bot may finish the hand.
    [playing] = company(world, [member_with(500)], tier="rookie")
    world.wait(58 - world.now.second)
    waiting = press_play(world, member_with(500), "101", "rookie")
    assert balance(waiting.user) == 480
    world.wait(3)
    assert (waiting.table.status, balance(waiting.user)) == (Status.CLOSED, 500)
    assert playing.table.status == Status.PLAYING
    assert "still at their last hand: 1" in desk.get("/admin/").text

    end_hand(world, playing)
    won = balance(playing.user)
    why = "Maintenance: running tables deal no new hands until 12:30"
    with pytest.raises(Refused, match=why):
        playing.again()
    lobby = signed_in(waiting.user).post("/play/", {"preset": "101", "length": "hand"}, follow=True)
    assert [str(each).startswith(why) for each in lobby.context["messages"]] == [True]
    assert (balance(playing.user), audit().problems) == (won, [])
    assert not Account.objects.filter(kind=Account.Kind.ESCROW).exclude(balance=0).exists()
    assert "You can stop the site" in desk.get("/admin/").text

    ending = {"action": "end_now", "_selected_action": Banner.objects.get().pk}
    desk.post(reverse("admin:config_banner_changelist"), ending)
    assert company(world, [playing.user], tier="rookie")[0].table.status == Status.PLAYING
