"""Until the day is over, nobody is shown a tile that they did not see in their own try."""

import json

import pytest
from django.contrib import admin
from django.test import Client
from django.urls import reverse

from accounts.membership.export import data_of
from rules_engine import verify, view
from rules_engine.melds import tiles_in
from rules_engine.review.course import course_of
from rules_engine.scoring import Ending, Line, Reason, Result
from rules_engine.solo import SoloTable
from tables.daily import hands, playing, reviewing
from tables.daily.deals import DAY
from tables.models.daily import DailyDeal, DailyScore, DailyTry
from tests.accounts.moderation.staff import at_the_desk
from tests.site.test_lingering import addresses
from tests.tables.daily.days import Trier, deal_of
from tests.tables.play.test_secrecy import with_hidden_tiles_shuffled
from tests.tables.world import TILE


def course(trier):
    return course_of(hands.record_of(trier.deal, trier.row.moves, "", is_bot=False), 0)


def tiles_seen(trier):
    seen = set()
    for state, _events in course(trier).steps:
        own = view(state, 0)
        seen |= {own.indicator, own.okey, *own.rack, *sum(own.piles, ()), *tiles_in(own.melds)}
    return seen


@pytest.mark.parametrize("preset", hands.PRESETS)
def test_shuffling_the_hidden_tiles_changes_no_frame(world, preset, monkeypatch):
    trier = Trier(deal_of(preset)).begin()
    while trier.row.ended_at is None:
        honest, shuffled = trier.send(type="sync"), with_hidden_tiles_shuffled(trier.state, 0)
        table = hands.table_after(trier.deal, trier.row.moves, trier.row.pk)
        with monkeypatch.context() as patch:
            patch.setattr(SoloTable, "state", shuffled)
            patch.setattr(hands, "table_after", lambda *_, table=table: table)
            assert trier.send(type="sync") == honest
        trier.move()


@pytest.mark.parametrize("preset", hands.PRESETS)
def test_the_end_of_the_hand_turns_no_rack_over_until_midnight(world, preset):
    trier = Trier(deal_of(preset)).begin().finish("easy")
    whole = trier.state.result.to_dict()
    assert any(whole["racks"][1:]) if preset == "101" else whole["finisher"] and whole["melds"]
    [again] = trier.send(type="sync")
    results = [frame["game"]["result"] for frame in trier.heard if frame.get("game", {}).get("result")]
    for result in (*results, *again["sheet"]):
        assert (result["racks"][1:], result["points"]) == ([None] * 3, whole["points"])
        assert preset == "101" or result["melds"] == []
    assert len(results) == 2
    world.traveller.shift(DAY)
    assert trier.send(type="sync")[0]["sheet"] == [whole]


def test_an_okey_left_on_a_bots_rack_has_no_line_of_its_own():
    held = (Line(Reason.RACK, 7), Line(Reason.OKEY_HELD, 101))
    result = Result(0, "R1", Ending.STOCK, None, None, ((),) * 4, (held,) * 4, (108,) * 4, None)
    assert hands.face_down(result, is_open=True).lines == (held, *[(Line(Reason.RACK, 108),)] * 3)


def test_the_review_is_the_same_whatever_lay_hidden(world):
    trier = Trier(deal_of()).begin().finish("easy")
    honest = course(trier)
    steps = []
    for step, move in zip(honest.steps, (*honest.moves, None), strict=True):
        # The player's own turns keep the tile that they went on to draw.
        state = with_hidden_tiles_shuffled(step.state, 0)
        if move and move.seat == 0 and step.state.hand.stock:
            state = state.with_hand(
                state.hand._replace(stock=(step.state.hand.stock[0], *state.hand.stock[1:]))
            )
        steps.append(step._replace(state=state))
    review = reviewing.review_of(trier.row)
    assert review["parting"]
    assert reviewing._review(honest._replace(steps=tuple(steps))) == review


@pytest.mark.parametrize("preset", hands.PRESETS)
def test_no_page_or_download_has_the_secret_or_an_unseen_tile_until_the_day_is_over(world, preset):
    deal, coming = deal_of(preset), deal_of(preset, -1)
    deal_of(*set(hands.PRESETS) - {preset})
    done, other = (Trier(deal).begin().finish(level) for level in ("easy", "medium"))
    ids = [done.row.pk, other.row.pk]
    values = {"day": [deal.day, coming.day], "preset": [preset], "try_id": ids, "line": ["hard", *ids]}
    pages = [address for key, address in addresses(**values) if key.startswith("daily") or key == "lobby"]
    for browser, may_see in [(done.browser, tiles_seen(done)), (Client(), set()), (at_the_desk(None), set())]:
        answers = {page: browser.get(page) for page in pages}
        # The page that says 404 spells it in tiles.
        text = " ".join(answer.text for answer in answers.values() if answer.status_code != 404)
        if may_see:
            text += json.dumps(data_of(done.user, world.now), default=str)
        assert deal.commitment in text
        assert deal.secret not in text
        assert set(TILE.findall(text)) <= may_see
        assert bool(TILE.findall(text)) == bool(may_see)
        shut = [page for page in pages if "/lines/" in page or str(coming.day) in page]
        assert {answers[page].status_code for page in shut} <= {404, 405}
    assert deal.secret not in json.dumps(done.heard)
    assert not {DailyDeal, DailyTry, DailyScore} & set(admin.site._registry)

    world.traveller.shift(DAY)
    for line in ("hard", *ids):
        record = Client().get(reverse("daily_record", args=[deal.day, preset, line])).json()
        assert verify(record).deal_proven
        assert record["deal"]["commitment"] == deal.commitment


def test_nobody_else_can_open_or_play_a_try_or_replay_a_practice(world):
    owner, stranger = Trier(deal_of("101", 1)).begin(practice="on").finish(), Trier(deal_of("101", 1))
    pk = owner.row.pk
    line = [owner.deal.day, "101", pk]
    pages = [reverse("daily_table", args=[pk])]
    pages += [
        reverse(name, args=line) for name in ("daily_replay", "daily_hand", "daily_record", "daily_findings")
    ]
    assert [owner.browser.get(page).status_code for page in pages] == [200] * 5
    assert [stranger.browser.get(page).status_code for page in pages] == [404] * 5
    assert stranger.browser.get(reverse("daily_share", args=[pk])).status_code == 404
    sync = {"frame": playing.Question(type="sync").model_dump_json()}
    assert stranger.browser.post(reverse("daily_play", args=[pk]), sync).status_code == 404
