from datetime import timedelta

from tests.accounts.moderation.staff import signed_in
from tests.tournaments.tiles.evening import Evening

TEN = timedelta(minutes=10)


def test_the_desk_adds_ten_minutes_to_the_start_and_to_a_rounds_clock_once_for_two_presses(world):
    evening = Evening(world, 4)
    browser, start = signed_in(evening.organiser), evening.row.starts_at

    def press(after):
        assert evening.url("tournament_delay") in browser.get(evening.url("tiles_desk")).text
        for _ in range(2):
            browser.post(evening.url("tournament_delay"), {"after": after, "delays": 0})

    def clock():
        return browser.get(evening.url("tournament_tv")).context["cap_at"]

    press(0)
    assert evening.row.starts_at == start + TEN
    evening.seat()
    before = clock()
    press(1)
    assert clock() == before + TEN
