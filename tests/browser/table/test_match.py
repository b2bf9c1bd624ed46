"""Whole matches, from the wait for the deal to the record and its proof."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.table.screen import LAPTOP, UNHURRIED, UPRIGHT, Screen, await_turn, run_out_clock, sit
from tests.support.sites import wait_for
from tests.support.tables import set_table

pytestmark = pytest.mark.site_environment(ISTAKA_TIMING=UNHURRIED)

CALLED_ON = "document.querySelector('body.my-turn:not(.busy), #result[open]') !== null"


def play_turn(screen, by_drag):
    """Draw, then finish or throw a tile that asks no question."""
    if by_drag:
        screen.drag(screen.stock, screen.slot(31))
    else:
        screen.stock.click()
    screen.wait_for_tiles(15)
    plain = screen.page.locator("#rack [data-piece]:not(.wild)").last
    if screen.page.is_visible("#finish"):
        screen.page.click("#finish")
    elif by_drag:
        screen.drag(plain, screen.my_pile)
    else:
        plain.click()
        screen.my_pile.click()
    screen.settle()


def verdicts(page):
    expect(page.locator("#verdict")).to_have_attribute("data-verdict", re.compile("."))
    return page.locator("#findings li").evaluate_all(
        "all => Object.fromEntries(all.map(({ dataset }) => [dataset.check, dataset.verdict]))"
    )


def test_two_browsers_and_two_bots_play_a_match_that_can_be_proven(site, new_page, tmp_path):
    table = set_table(site, people=(0, 2), rules={"preset": "classic", "hands": 1})
    first = Screen(table.open(new_page(**LAPTOP), 0))
    expect(first.page.locator("#waiting .chair .name")).to_have_count(4)
    second = sit(table, new_page(**LAPTOP), 2)
    assert (table.site_url(0) != table.site_url(2)) == (site.stack == "services")

    second.sort("Sort runs")
    arranged = second.slots()
    second.reload()
    assert second.slots() == arranged
    first.wait_for_tiles(15)
    run_out_clock(site, table)
    expect(first.page.get_by_role("log")).to_contain_text("Out of time")
    first.wait_for_tiles(14)

    while True:
        screen = wait_for(
            lambda: next((each for each in (first, second) if each.page.evaluate(CALLED_ON)), None)
        )
        if screen.result.is_visible():
            break
        play_turn(screen, by_drag=screen is first)

    for screen in (first, second):
        expect(screen.result.locator(".standings li")).to_have_count(4)
    with first.page.expect_download() as download:
        first.page.get_by_role("link", name="Download record").click()
    download.value.save_as(tmp_path / "record.json")
    [verdict] = json.loads(site.manage("verify", str(tmp_path / "record.json"), "--json").stdout)
    assert (verdict["ok"], verdict["deal_proven"]) == (True, True)
    shown = second.result.locator(".score-card .running b").all_inner_texts()
    assert shown == [str(total) for total in verdict["totals"]]

    page = second.page
    second.result.get_by_role("link", name="Fair deal").click()
    assert list(verdicts(page).values()) == ["passed"] * 6

    record = json.loads((tmp_path / "record.json").read_text())
    record["deal"]["salts"][2] = "0"
    page.route("**/record.json", lambda route: route.fulfill(json=record))
    page.reload()
    assert {verdicts(page)[check] for check in ("salt", "shuffle", "dealt")} == {"failed"}
    expect(page.locator("#verdict")).to_contain_text("does not check out")

    page.unroute("**/record.json")
    page.evaluate("localStorage.clear()")
    page.reload()
    assert list(verdicts(page).values()) == ["passed"] * 2 + ["unchecked"] * 4

    first.button("Play again").click()
    expect(first.page.locator("#waiting")).to_contain_text("Finding players")
    assert table.id not in first.page.url
    first.press("Leave")
    first.question.get_by_role("button", name="Leave").click()
    first.page.wait_for_url(f"{table.site_url(0)}/")


def test_a_show_and_an_okey_finish_take_the_bowl_and_the_next_hand_follows(embedded_site, new_page):
    racks = {0: "R1 R2 R3 B5 B6 B7 K9 Y9 R9 B9 Y4 Y5 Y6 Y7 Y8"}
    # With this secret no bot can show the indicator in the second hand.
    terms = {"kind": "computer", "rules": {"preset": "canak"}, "secret": "01" * 32}
    table = set_table(embedded_site, indicator="Y7", racks=racks, **terms)
    screen = sit(table, new_page(**LAPTOP))
    expect(screen.page.locator("#bowl strong")).to_have_text("4")
    screen.press("Show indicator")
    expect(screen.page.locator("#bowl strong")).to_have_text("2")
    expect(screen.button("Show indicator")).to_be_hidden()
    expect(screen.button("okey (yellow 8), finishes")).to_be_visible()

    screen.drag(screen.piece("Y8"), screen.my_pile)
    expect(screen.question).to_contain_text("This tile finishes the hand")
    screen.press("Cancel")
    screen.press("Finish with the okey")
    expect(screen.result.locator(".winning-rack .tile")).to_have_count(15)
    expect(screen.result.locator(".score-card").nth(1).locator(".lines li")).to_have_text(
        ["Into the bowl−1", "Indicator shown−1", "Opponent finished −2 × 2 (okey finish)−4"]
    )
    expect(screen.result.locator(".score-card .running b")).to_have_text(["23", "14", "14", "14"])

    screen.press("Next hand")
    expect(screen.page.locator("#facts")).to_have_text("hand 2")
    expect(screen.result).to_be_hidden()
    screen.reload()
    screen.press("Scores")
    expect(screen.page.locator(".sheet tbody .points").first).to_have_text("+3")
    so_far = screen.page.locator(".sheet tbody tr", has_text="This hand so far")
    expect(so_far.locator(".points")).to_have_text(["−1"] * 4)


def test_a_match_that_ends_on_the_ante_adds_up(embedded_site, new_page):
    racks = {0: "R1 R2 R3 B5 B6 B7 K9 Y9 R9 B9 Y4 Y5 Y6 Y7 K1"}
    rules = {"preset": "canak", "start": 4}
    table = set_table(embedded_site, kind="computer", rules=rules, indicator="Y7", racks=racks)
    screen = sit(table, new_page(**LAPTOP))
    screen.drag(screen.piece("R1"), screen.page.locator("#indicator"))
    expect(screen.toast).to_have_text("That tile does not finish. These do: black 1.")
    screen.press("Finish")
    for totals in (".standings .sum", ".score-card .running b"):
        expect(screen.result.locator(totals)).to_have_text(["2", "0", "0", "0"])
    expect(screen.result.locator(".score-card").nth(1).locator(".lines li")).to_have_text(
        ["Into the bowl−1", "Opponent finished−2", "The ante that ended the match−1"]
    )
    screen.press("Close")
    screen.press("Scores")
    expect(screen.page.locator(".sheet td:nth-child(3)")).to_have_text(["4", re.compile("^−3"), "−1", "0"])


def test_arranging_earns_extra_time_and_a_seat_can_be_taken_back_from_its_bot(embedded_site, new_page):
    racks = {
        0: "R1 R2 R3 B5 B6 B7 K9 Y9 R9 B9 Y4 Y5 K13 B11 K1",
        1: "K2 K3 K4 K5 K6 K7 K8 R5 R6 R7 R8 B1 B2 B3",
    }
    table = set_table(
        embedded_site, people=(0, 1), rules={"preset": "classic-teams"}, indicator="Y7", racks=racks
    )
    screen = sit(table, new_page(**LAPTOP))
    screen.drag(screen.piece("K1"), screen.page.locator("#indicator"))
    expect(screen.toast).to_contain_text("Not complete yet. In no meld:")
    loose = re.findall(r"\w+ \d+", screen.toast.text_content())
    assert sorted(loose) == ["black 13", "blue 11", "yellow 4", "yellow 5"]
    expect(screen.seat("across")).to_contain_text("partner")
    expect(screen.seat("you").get_by_role("timer")).to_have_text(re.compile(r"^\d{3}$"))
    screen.drag(screen.pieces.first, screen.slot(13))
    code = """
        from tables.models import Layout

        result = Layout.objects.filter(seat__table=table_id, arranged_at__isnull=False).exists()
    """
    wait_for(lambda: embedded_site.python(code, table_id=table.id))
    run_out_clock(embedded_site, table)
    expect(screen.seat("you")).to_have_class(re.compile("extra"))

    code = """
        from django.utils import timezone
        from tables.play.changes import changing
        from tables.models import Control

        with changing(table_id, timezone.now()) as live:
            live.seat_at(0).control = Control.REPLACED
    """
    embedded_site.python(code, table_id=table.id)
    expect(screen.banner).to_contain_text("A bot is playing your seat")
    with table.connect(1) as neighbour:
        await_turn(neighbour)
        neighbour.play("finish", tile=neighbour.play("draw")["game"]["rack"][-1])
    screen.press("See the result")
    expect(screen.result.locator(".winning-rack .tile")).to_have_count(15)
    screen.press("Close")
    screen.press("Take my seat back")
    expect(screen.banner).to_be_hidden()
    expect(screen.seat("you")).not_to_contain_text("bot plays")


def test_the_host_of_a_room_arranges_its_seats_and_starts(embedded_site, new_page):
    rules = {"preset": "classic-teams", "start": 30}
    table = set_table(embedded_site, kind="private", rules=rules, code="ABC234")
    code = """
        from tables.models import Seat, Table

        Table.objects.filter(pk=table_id).update(host=Seat.objects.get(table=table_id, number=0).user)
    """
    embedded_site.python(code, table_id=table.id)
    page = table.open(new_page(**LAPTOP, permissions=["clipboard-read", "clipboard-write"]))
    screen, chairs = Screen(page), page.locator(".chair")
    expect(page.locator("#waiting")).to_contain_text(re.compile("ABC234.*Starting points: 30", re.DOTALL))
    screen.press("Copy link")
    expect(screen.toast).to_have_text("Link copied.")
    assert page.evaluate("navigator.clipboard.readText()") == f"{embedded_site.url}/rooms/ABC234/"

    chairs.nth(1).get_by_role("button", name="Remove").click()
    expect(screen.button("Start the match")).to_be_disabled()
    screen.press("Sit here")
    expect(chairs.nth(1)).to_contain_text("you · host")
    expect(chairs.nth(3)).to_contain_text("partner")
    screen.press("Add a bot")
    screen.press("Start the match")
    screen.wait_for_deal()
    # The deal is a real one, and an opponent who holds the indicator's twin shows it for a point.
    expect(screen.seat("you").locator(".total")).to_have_text(re.compile("^(30|29)$"))


def test_a_stand_in_shares_the_room_from_a_phone_and_cannot_remove_its_host(embedded_site, new_page):
    table = set_table(embedded_site, people=(0, 1), kind="private", code="PAY234")
    code = """
        from datetime import timedelta
        from django.utils import timezone
        from tables.play.changes import changing

        with changing(table_id, timezone.now()) as live:
            host = live.seat_at(0)
            live.table.host_id, host.absent_since = host.user_id, live.now - timedelta(minutes=1)
    """
    embedded_site.python(code, table_id=table.id)
    page = new_page(**UPRIGHT)
    page.add_init_script("navigator.share = async (what) => { window.shared = what; }")
    screen, link = Screen(table.open(page, 1)), f"{embedded_site.url}/rooms/PAY234/"
    expect(screen.button("Remove")).to_have_count(2)
    expect(page.locator('[data-chair="0"] .button')).to_have_count(0)
    screen.press("Share")
    assert page.evaluate("shared.url") == link
    screen.press("QR code")
    expect(page.get_by_role("img", name=f"QR code of {link}")).to_be_in_viewport(ratio=1)


def test_a_spectator_follows_a_tournament_table_without_a_rack(embedded_site, new_page):
    event = {"event_name": "Friday Cup", "event_url": "/rules/"}
    racks = {0: "R1 R2 R3 B5 B6 B7 K9 Y9 R9 B9 Y4 Y5 Y6 Y7 K1"}
    rules = {"preset": "classic", "hands": 1}
    table = set_table(embedded_site, kind="tournament", rules=rules, indicator="Y7", racks=racks, **event)
    page = new_page(**LAPTOP)
    page.goto(f"{embedded_site.url}/tables/{table.id}/watch/")
    screen = Screen(page)
    expect(page.locator("#facts")).to_contain_text("Friday Cup")
    expect(page.locator("#prompt")).to_have_text(re.compile(r"Guest \d+ is playing"))
    expect(page.locator("#rack")).to_be_hidden()
    expect(screen.button("Sort runs")).to_be_hidden()

    pause = """
        from django.utils import timezone
        from tables.play.changes import changing
        from tournaments.models import Tournament

        with changing(table_id, now := timezone.now()) as live:
            live.table.paused_at, live.table.event_url = None, "/rules/"
            if paused:
                times = dict.fromkeys(("opens_at", "starts_at", "planned_at", "paused_at"), now)
                event = Tournament.objects.create(rules={"preset": "classic"}, shares=[100], **times)
                event.acts.create(kind="pause", at=now, round=1, reason="<b>Tea</b> until nine")
                live.table.paused_at, live.table.event_url = now, event.get_absolute_url()
    """
    embedded_site.python(pause, table_id=table.id, paused=True)
    expect(screen.banner).to_contain_text("<b>Tea</b> until nine")
    embedded_site.python(pause, table_id=table.id, paused=False)
    expect(screen.banner).to_be_hidden()

    with table.connect(0) as player:
        player.play("finish", tile="K1")
    expect(screen.result.locator("h2")).to_have_text(re.compile(r"Guest \d+ wins"))
    screen.button("Back to the tournament").click()
    page.wait_for_url("**/rules/")
