"""A reload, a lost network and a second tab cost neither the seat nor a move."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.table.screen import LAPTOP, UNHURRIED, await_turn, sit
from tests.support.tables import set_table

pytestmark = pytest.mark.site_environment(ISTAKA_TIMING=UNHURRIED)


class Line:
    """Stands between a page and the site, and can lose frames in either direction without closing."""

    def __init__(self, page):
        self.loses = set()
        self.sent, self.answers, self.servers = [], [], []
        page.route_web_socket("**/ws/**", self._connect)

    def _connect(self, browser):
        server = browser.connect_to_server()
        self.servers.append(server)
        browser.on_message(lambda text: self._carry("up", text, self.sent, server))
        server.on_message(lambda text: self._carry("down", text, self.answers, browser))
        # The site never hears that a browser has given up on a socket.
        browser.on_close(lambda code, reason: None)

    def _carry(self, direction, text, log, to):
        log.append(json.loads(text))
        if direction not in self.loses:
            to.send(text)


def two_people(site):
    return set_table(site, people=(0, 1), indicator="Y7", racks={0: "K4 K4 R1"})


@pytest.mark.parametrize(("lost", "is_repeat"), [("down", True), ("up", False)])
def test_a_discard_that_was_unanswered_at_a_reload_is_played_once(embedded_site, new_page, lost, is_repeat):
    table, page = two_people(embedded_site), new_page(**LAPTOP)
    line = Line(page)
    screen = sit(table, page)
    with table.connect(1) as neighbour:
        line.loses = {lost}
        screen.piece("K4").click()
        screen.my_pile.click()
        expect(page.locator("body.busy")).to_be_attached()
        if is_repeat:
            await_turn(neighbour)
        line.loses = set()
        screen.reload()

        expect(screen.pieces).to_have_count(14)
        assert await_turn(neighbour)["game"]["piles"][0] == ["K4"]
    first, second = (frame for frame in line.sent if frame["type"] == "move")
    assert first == second
    assert [frame["repeat"] for frame in line.answers if frame["type"] == "ack"][-1] is is_repeat
    assert screen.order().count("K4") == 1
    expect(screen.toast).to_be_empty()


def test_a_silent_line_is_given_up_and_the_new_socket_has_the_seat_at_once(embedded_site, new_page):
    table, page = two_people(embedded_site), new_page(**LAPTOP)
    line = Line(page)
    page.clock.install()
    screen = sit(table, page)
    line.loses = {"up", "down"}
    screen.piece("R1").click()
    screen.my_pile.click()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 13)
    expect(screen.banner).to_contain_text("You are offline")

    line.loses = set()
    page.clock.resume()
    expect(screen.banner).to_be_hidden()
    expect(screen.pieces).to_have_count(14)
    assert len(line.servers) == 2
    line.servers[0].close()
    with table.connect(1) as neighbour:
        state = neighbour.play("take")
    assert (state["seats"][0]["presence"], state["game"]["rack"][-1]) == ("here", "R1")


def test_a_second_tab_takes_the_seat_and_the_first_can_ask_for_it_back(embedded_site, new_page):
    table = two_people(embedded_site)
    first = sit(table, new_page(**LAPTOP))
    second = sit(table, first.page.context.new_page())
    expect(first.banner).to_contain_text("open in another tab")
    second.drag(second.piece("R1"), second.slot(13))

    first.press("Play here")
    expect(second.banner).to_contain_text("open in another tab")
    expect(first.banner).to_be_hidden()
    second.page.close()
    expect(first.piece("R1")).to_have_attribute("data-at", "13")
    first.drag(first.piece("R1"), first.my_pile)
    with table.connect(1) as neighbour:
        assert await_turn(neighbour)["seats"][0]["presence"] == "here"

    first.press("Leave")
    expect(first.question).to_contain_text("you cannot come back")
    first.question.get_by_role("button", name="Leave").click()
    first.page.wait_for_url(f"{embedded_site.url}/")
    with table.connect(1) as neighbour:
        assert neighbour.state["seats"][0]["presence"] == "left"
