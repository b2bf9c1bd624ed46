import pytest
from django.conf import settings
from django.db import connection

from economy.ledger import site_day
from rules_engine import bots, verify
from tables.daily import deals, hands, tasks
from tables.daily.deals import DAY
from tables.models.daily import DailyDeal
from tests.tables.daily.days import Trier, deal_of


@pytest.fixture
def searches(monkeypatch):
    """Stands in for the search, and notes how deep in transactions each was."""
    depths = []

    def choose(day, preset):
        depths.append(len(connection.atomic_blocks))
        return DailyDeal(
            day=day, preset=preset, secret=f"{len(depths):064}", bot_seed=0, hard_moves=[], par=0
        )

    monkeypatch.setattr(deals, "choose", choose)
    return depths


def days_made(now):
    return sorted((deal.day - site_day(now)).days for deal in DailyDeal.objects.all())


@pytest.mark.parametrize("preset", hands.PRESETS)
def test_from_a_chosen_deals_seat_hard_gets_somewhere_and_the_levels_differ(world, preset):
    deal = deals.make(site_day(world.now), preset)
    ends = {level: deals.played_by(level, deal).state for level in ("easy", "medium", "hard")}
    assert ends["hard"].hand.opened[0] or ends["hard"].result.finisher == 0
    assert len({hands.score_of(end) for end in ends.values()}) > 1
    record = hands.record_of(deal, deal.hard_moves, "Hard", is_bot=True)
    assert verify(record).deal_proven
    assert record["deal"]["salts"] == [""] * 4
    own, *bots = record["totals"]
    assert deal.par / 3 == pytest.approx((own - sum(bots) / 3) * (1 if preset == "classic" else -1))


def test_the_worker_makes_each_deal_once_and_after_a_long_stop_only_those_that_are_due(world, searches):
    assert tasks.make_deals.name in [entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()]
    for _ in range(10):
        tasks.make_deals()
    assert (days_made(world.now), len(searches)) == ([-1, -1, 0, 0, 1, 1, 2, 2], 8)
    world.traveller.shift(400 * DAY)
    tasks.make_deals()
    assert days_made(world.now)[8:] == [0]
    for _ in range(10):
        tasks.make_deals()
    assert (days_made(world.now)[8:], len(searches)) == ([-1, -1, 0, 0, 1, 1, 2, 2], 16)


def test_whoever_loses_the_race_to_make_a_deal_gets_the_winners(world, searches):
    first, second = (deals.make(site_day(world.now), "101") for _ in range(2))
    assert len(searches) == 2
    assert (second.pk, second.secret) == (first.pk, first.secret)


def test_a_fresh_site_has_today_and_yesterday_at_once_and_searches_in_no_transaction(world, client, searches):
    today = site_day(world.now)
    pages = ["/daily/", f"/daily/{today - DAY}/", f"/daily/{today - 2 * DAY}/", "/daily/"]
    assert [client.get(page).status_code for page in pages] == [200, 200, 404, 200]
    assert days_made(world.now) == [-1, -1, 0, 0]
    assert searches == [len(connection.atomic_blocks)] * 4


@pytest.mark.parametrize("day", ["20260310", "2026-02-30", "0001-01-01", "9999-12-31", "2026-W11-2", "x"])
def test_an_address_that_names_no_day_is_not_found(world, client, day):
    deal_of("101"), deal_of("classic")
    for address in (f"/daily/{day}/", f"/daily/{day}/101/", f"/daily/?month={day[:7]}"):
        assert client.get(address).status_code == (200 if address.endswith("=2026-02") else 404)


def test_a_retrained_hard_changes_no_par_line_or_review(world, monkeypatch):
    trier = Trier(deal_of()).begin().finish("easy")
    before = trier.page().context
    monkeypatch.setitem(bots._BOTS, "hard", None)
    monkeypatch.setitem(bots._BOTS, "medium", None)
    world.traveller.shift(DAY)
    after = trier.page().context
    assert (after["card"], after["config"]["review"]) == (before["card"], before["config"]["review"])
    record = trier.browser.get(f"{trier.deal.get_absolute_url()}lines/hard/record.json").json()
    assert record["hands"][0]["moves"] == before["deal"].hard_moves
