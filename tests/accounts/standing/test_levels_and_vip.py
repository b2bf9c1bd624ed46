from datetime import timedelta

import pytest

from accounts.levels import Progress, level_of, progress_of
from accounts.standing.vip import grant_vip
from tests.accounts.people import guest, member

pytestmark = pytest.mark.django_db


def test_each_level_costs_100_xp_more_than_the_last():
    xp = 0
    for level in range(1, 500):
        cost = 100 * level
        assert progress_of(xp) == Progress(level, earned=0, needed=cost)
        assert level_of(xp + cost - 1) == level
        xp += cost


def test_a_members_progress_follows_their_xp():
    assert member(xp=115).progress == Progress(2, earned=15, needed=200)


@pytest.mark.parametrize(("had", "has"), [(None, 7), (-10, 7), (3, 10)])
def test_vip_days_are_added_to_what_is_left(now, had, has):
    user = member(vip_until=had and now + timedelta(days=had))
    grant_vip(user.pk, 7, now)
    user.refresh_from_db()
    assert user.is_vip(now + timedelta(days=has, seconds=-1))
    assert not user.is_vip(now + timedelta(days=has))


def test_a_guest_cannot_be_vip(now):
    with pytest.raises(ValueError, match="guest"):
        grant_vip(guest().pk, 7, now)
