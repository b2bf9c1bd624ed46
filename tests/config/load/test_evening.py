"""A whole evening is run by tests/browser/test_evening.py."""

import asyncio
import gzip
from datetime import timedelta

import pytest

from config.load.crowd import Crowd
from config.load.evening import trials
from config.load.evening.browser import Browser
from config.load.evening.person import Person
from config.load.evening.setting import set_up
from config.load.table import Table
from config.load.tally import Tally, Window
from config.server.web_server import HOST
from tables.store import outbox
from tournaments.models import Match, Tournament


def load_from_a_site_that_says(answer):
    async def reply(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(answer)
        writer.close()

    async def load():
        async with await asyncio.start_server(reply, HOST, 0) as server:
            return await Browser(tally, server.sockets[0].getsockname()[1], "sessionid=1").load("/players/7/")

    tally = Tally()
    return asyncio.run(load()), tally


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (b"HTTP/1.0 500 Oh\r\n\r\n", "500 for"),
        (b"HTTP/1.0 302 Found\r\nLocation: /accounts/login/\r\n\r\n", "302 for"),
        (b"HTTP/1.0 503 Busy\r\n\r\n", "503 for"),
        (b"HTTP/1.0 503 Busy\r\nretry-after: 3\r\n\r\n", "turned away from"),
        (b"", "could not connect for"),
    ],
)
def test_a_page_that_is_not_served_is_an_error_and_is_not_timed(answer, cause):
    _page, tally = load_from_a_site_that_says(answer)
    assert (tally.errors, tally.window.pages) == ({f"{cause} GET /players/*/": 1}, [])


def test_a_browser_that_has_been_here_fetches_what_a_page_names_but_for_the_static_files():
    body = b"""<link rel="stylesheet" href="/static/1/a.css"><link rel="canonical" href="/b/">
        <script src="/catalogue.js"></script><p data-part="event/1" data-stamp="a&amp;b">"""
    head = b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\nContent-Encoding: gzip\r\n\r\n"
    page, tally = load_from_a_site_that_says(head + gzip.compress(body))
    assert page.parts == {"event/1": "a&b"}
    assert tally.sent == {"GET /players/*/": 1, "GET /catalogue.js": 1}
    assert (len(tally.window.pages), tally.errors) == (1, {})


def test_a_trial_excuses_only_what_it_expects_and_only_while_it_lasts():
    tally = Tally()
    evening = tally.window
    tally.errors["turned away from GET /"] = 1
    with trials.trial(tally, trials.TURNED_AWAY) as report:
        tally.window = Window(1, latencies=[0.4])
        tally.errors.update({"turned away from GET /": 5, "500 for GET /": 2})
    assert tally.errors == {"turned away from GET /": 1, "500 for GET /": 2}
    assert (report["errors"], report["p99_ms"], tally.window) == (2, 400, evening)


def test_a_person_backs_off_as_the_table_page_does(monkeypatch):
    crowd = Crowd([], pace=4)
    monkeypatch.setattr(crowd.random, "uniform", lambda low, high: (low + high) / 2)
    person = Person(crowd, Table(crowd, "t", due=None, idle=False), "", 0)
    assert [person.pause_after(1006) for _ in range(6)] == [0.3, 0.6, 1.2, 2, 2, 2]
    person.read(b'{"type": "heartbeat", "version": -1}')
    assert [person.pause_after(code) for code in (1006, 4008)] == [0.3, 5]


@pytest.mark.django_db
def test_the_events_results_come_in_one_by_one_and_its_round_never_ends():
    set_up({"tables": 1, "viewers": 3})
    live = Match.objects.filter(state=Match.State.LIVE)
    counts = [live.count()]
    for wait in (timedelta(), timedelta(days=1)):
        outbox.deliver(Match.objects.first().table.created_at + wait)
        counts.append(live.count())
    assert counts == [3, 2, 1]
    assert Tournament.objects.get().break_ends_at is None
