"""Lanes and refusals. A lane is filled with work that waits to be let go, so nothing here is timed."""

import asyncio
import os
import sqlite3
import sys
import threading
from contextlib import asynccontextmanager, closing

import pytest
from channels.testing import HttpCommunicator
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import OperationalError, connection
from django.test import Client
from django.urls import reverse
from psycopg_pool import PoolTimeout

from accounts.models import User
from config.asgi import application
from config.server import lanes, pages
from config.server.hashing import Hasher
from config.server.lanes import REFUSED, Busy, Lane, Play
from config.server.pages import MONITORS, PAGES, PASSWORDS, SEATS

TOKEN = "t" * 32
GUEST = ("POST", "/accounts/guest/", f"adult=on&csrfmiddlewaretoken={TOKEN}")


def begin(method, path, form="", language="en"):
    headers = {
        "host": "localhost",
        "cookie": f"csrftoken={TOKEN}",
        "accept-language": language,
        "content-type": "application/x-www-form-urlencoded",
    }
    sent = [(name.encode(), value.encode()) for name, value in headers.items()]
    request = HttpCommunicator(application, method, path, form.encode(), sent)
    request.scope["client"] = ("127.0.0.1", 1)
    return request


async def ask(*request, **options):
    response = await begin(*request, **options).get_response(timeout=60)
    return response["status"], dict(response["headers"]), response["body"].decode()


@asynccontextmanager
async def filled(lane, but=0):
    let_go = threading.Event()
    jobs = [asyncio.create_task(lane.run(let_go.wait, asyncio.Future())) for _ in range(lane.places - but)]
    await asyncio.sleep(0)
    try:
        yield
    finally:
        let_go.set()
        await asyncio.gather(*jobs, return_exceptions=True)


def refused(cause):
    return REFUSED.labels(cause)._value.get()


async def test_a_full_lane_refuses_at_once_in_the_readers_language_and_a_refused_form_does_nothing(
    transactional_db,
):
    before = refused("pages")
    async with filled(PAGES):
        status, headers, page = await ask("GET", "/", language="tr")
        assert (status, headers[b"Refresh"]) == (503, headers[b"Retry-After"])
        assert int(headers[b"Retry-After"]) > 0
        assert '<html lang="tr">' in page
        status, headers, page = await ask(*GUEST)
        assert (status, b"Refresh" in headers, "did not take this form" in page) == (503, False, True)
    assert (await ask(*GUEST))[0] == 302
    assert (await User.objects.acount(), refused("pages") - before) == (1, 2)


async def test_full_lanes_hold_up_no_other(transactional_db):
    async with filled(PASSWORDS):
        assert (await ask("POST", "/accounts/login/"))[0] == 503
        assert (await ask("GET", "/accounts/login/"))[0] == 200
        async with filled(PAGES):
            assert (await ask("GET", "/catalogue.js"))[0] == 200
            assert (await ask("GET", "/tables/unknown/"))[0] == 404
            assert '"database": true' in (await ask("GET", "/healthz"))[2]


async def test_an_ordinary_burst_is_served(transactional_db):
    answers = await asyncio.gather(*(ask("GET", "/rules/") for _ in range(30)))
    assert {status for status, *_ in answers} == {200}


async def test_a_form_whose_sender_hangs_up_while_it_waits_is_seen_through(transactional_db):
    async with filled(PAGES, but=1):
        request = begin(*GUEST)
        await request.send_input({"type": "http.request", "body": request.body})
        await request.send_input({"type": "http.disconnect"})
        while PAGES.taken < PAGES.places:
            await asyncio.sleep(0)
    await request.wait(timeout=60)
    assert await User.objects.acount() == 1


@pytest.mark.parametrize("is_overdue", [True, False])
async def test_work_that_is_overdue_or_unwanted_is_never_begun(monkeypatch, is_overdue):
    lane, unwanted, begun = Lane("pages", threads=1, room=1, least_share=1), asyncio.Future(), []
    async with filled(lane, but=1):
        if is_overdue:
            monkeypatch.setattr(lanes, "LONGEST_WAIT_SECONDS", 0)
        else:
            unwanted.set_result(None)
        with pytest.raises(Busy):
            await lane.run(lambda: begun.append("late"), unwanted)
        monkeypatch.undo()
    await lane.run(lambda: begun.append("next"), asyncio.Future())
    assert (begun, lane.taken) == (["next"], 0)


async def test_a_page_outwaits_a_crowd_unless_it_is_overdue_by_then(monkeypatch):
    lane = Lane("pages", threads=1, room=0, least_share=1)
    monkeypatch.setattr(lanes.precedence.door_rests, "wait", lambda _seconds: False)
    assert await lane.run(lambda: "page", asyncio.Future()) == "page"
    monkeypatch.setattr(lanes, "CROWD_SECONDS", lanes.LONGEST_WAIT_SECONDS + 1)
    with pytest.raises(Busy):
        await lane.run(lambda: "page", asyncio.Future())


@pytest.mark.parametrize(("play_load", "seconds"), [(0, 0.5), (1 / 6, 1), (0.9, 2.5)])
def test_the_more_play_the_longer_pages_are_spread_out(play_load, seconds):
    lane = Lane("pages", threads=1, room=0, least_share=0.2)
    lane.rests_until = 100
    for _ in range(50):
        lane.charge(lane.rests_until, 0.01, play_load)
    assert lane.rests_until == pytest.approx(100 + seconds)
    lane.charge(200, 0.1, play_load)
    assert lane.rests_until < 200


@pytest.mark.parametrize(("late", "rests_until"), [(0.01, 0), (0.25, 100.5), (30, 102)])
def test_a_lane_gives_way_to_an_event_loop_that_is_behind(late, rests_until):
    lane = Lane("pages", threads=1, room=0, least_share=0.2)
    lane.give_way(finished_at=100 - late, now=100)
    assert lane.rests_until == rests_until


@pytest.mark.skipif(sys.platform != "linux", reason="Only there has a thread its own niceness.")
def test_work_at_low_priority_leaves_its_caller_as_it_was_and_is_charged_to_it():
    niceness, lent = os.nice(0), lanes._lent.seconds
    assert lanes.at_low_priority(lambda: os.nice(0)) == min(niceness + lanes.NICENESS, 19)
    assert (os.nice(0), lanes._lent.seconds > lent) == (niceness, True)


def test_passwords_are_hashed_as_django_hashes_them():
    stock = PBKDF2PasswordHasher()
    stored = stock.encode("çay", "salt", 10)
    assert (Hasher().verify("çay", stored), Hasher().verify("cay", stored)) == (True, False)
    assert (Hasher.algorithm, Hasher.iterations) == (stock.algorithm, stock.iterations)


def test_the_lanes_own_work_does_not_count_as_play():
    play = Play()
    play.load(now=10, process_cpu=3, lane_cpu=0)
    assert play.load(now=12, process_cpu=5, lane_cpu=1.5) == pytest.approx(0.25)


@pytest.mark.parametrize(
    ("lane", "method", "names"),
    [
        (MONITORS, "GET", "healthz metrics"),
        (SEATS, "GET", "table/1 javascript-catalog"),
        (PASSWORDS, "POST", "account_login account_signup account_change_password account_set_password"),
        (PASSWORDS, "POST", "account_reauthenticate account_email delete_account"),
        (PASSWORDS, "POST", "account_reset_password_from_key/1/key admin:accounts_user_add"),
        (PASSWORDS, "POST", "admin:password_change admin:auth_user_password_change/1"),
        (PAGES, "POST", "guest age_gate take_break account_logout play sit/1"),
        (PAGES, "GET", "lobby account_login table_summary/1"),
    ],
)
def test_each_route_has_its_lane(lane, method, names):
    for name, *arguments in (each.split("/") for each in names.split()):
        assert pages.lane_for(method, reverse(name, args=arguments)) is lane, name


@pytest.mark.sqlite
def test_a_locked_database_is_busy_and_a_faulty_statement_is_a_fault(transactional_db):
    browser = Client(raise_request_exception=False)
    connection.cursor().execute("PRAGMA busy_timeout=0")
    with closing(connection), closing(sqlite3.connect(connection.settings_dict["NAME"])) as other:
        other.execute("BEGIN IMMEDIATE")
        response = browser.post("/accounts/guest/", {"adult": "on"})
    assert (response.status_code, "may not have gone through" in response.text) == (503, True)
    with connection.execute_wrapper(lambda run, _statement, *rest: run("SELECT nothing", (), *rest[1:])):
        assert browser.get("/rules/chips/").status_code == 500


@pytest.mark.postgres
def test_a_pool_with_no_connection_to_spare_is_busy(db):
    def time_out(*_query):
        with connection.wrap_database_errors:
            raise PoolTimeout

    with connection.execute_wrapper(time_out):
        response = Client(raise_request_exception=False).get("/rules/chips/")
    assert (response.status_code, "Retry-After" in response) == (503, True)


def test_a_session_that_cannot_be_stored_just_now_is_no_bad_request(db):
    def lose_connection(run, statement, *rest):
        if statement.startswith('UPDATE "django_session"'):
            raise OperationalError
        return run(statement, *rest)

    with connection.execute_wrapper(lose_connection):
        response = Client(raise_request_exception=False).post("/accounts/guest/", {"adult": "on"})
    assert (response.status_code, "Retry-After" in response) == (503, True)


def test_a_browser_fetches_the_catalogue_once_for_each_language(client):
    tag = client.get("/catalogue.js").headers["ETag"]
    again = [
        client.get("/catalogue.js", headers={"If-None-Match": tag, "Accept-Language": language})
        for language in ("en", "tr")
    ]
    assert [each.status_code for each in again] == [304, 200]
    assert "masa" in again[1].text
