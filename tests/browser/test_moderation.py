"""From a report to its sanction, an appeal and a void, by clicks in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser.table.screen import UNHURRIED
from tests.support.tables import set_table

pytestmark = pytest.mark.site_environment(ISTAKA_TIMING=UNHURRIED)

SET_UP = """
from datetime import date
from accounts.models import Report
from tables.models import Seat
from tests.accounts.moderation.staff import at_the_desk
Report.objects.filter(status="open").update(status="dismissed")
users = [seat.user for seat in Seat.objects.filter(table=table, user__isnull=False)]
for user in users:
    user.is_guest, user.date_of_birth, user.terms_accepted_at = False, date(1980, 1, 1), user.date_joined
    user.save()
desks = [at_the_desk(name=f"{name} {users[0].pk}") for name in ("Nur", "Cem")]
result = [user.username for user in users], [desk.session.session_key for desk in desks]
"""


class Scene:
    """Two members at a public table, and two moderators."""

    def __init__(self, site, new_page):
        self.url, self.new_page = site.url, new_page
        self.table = set_table(site, people=(0, 1), indicator="Y7")
        self.names, self.sessions = site.python(SET_UP, table=self.table.id)

    def player(self, seat):
        page = self.table.open(self.new_page(), seat)
        page.locator("#open-chat").click()
        return page

    def moderator(self, number=0):
        page = self.new_page()
        cookie = {"name": self.table.cookie_name, "value": self.sessions[number], "url": self.url}
        page.context.add_cookies([cookie])
        page.goto(f"{self.url}/admin/")
        return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def write(page, text):
    page.locator("#chat-text").fill(text)
    page.keyboard.press("Enter")


def test_a_reported_author_is_muted_from_the_queue_on_the_socket_that_was_already_open(site, new_page):
    scene = Scene(site, new_page)
    reporter, author = scene.player(0), scene.player(1)
    new_sockets = []
    author.on("websocket", new_sockets.append)
    write(reporter, "Good luck, all")
    write(author, "You play like a <b>goat</b>")
    reporter.locator("#chat-log li", has_text="goat").click()
    press(reporter.locator("#player"), "Insults or harassment")
    expect(reporter.locator("#toast")).to_contain_text("A moderator will look")

    desk = scene.moderator()
    follow(desk, "1 open report")
    press(desk, "Claim the next report")
    expect(desk.locator(".desk-chat .reported")).to_contain_text("You play like a <b>goat</b>")
    expect(desk.locator(".desk-chat")).to_contain_text("Good luck, all")
    expect(desk.get_by_role("heading", name=f"The history of {scene.names[1]}")).to_be_visible()
    desk.get_by_label("Chat mute").check()
    desk.get_by_label("Reason").fill("No insults, please")
    press(desk, "Settle")
    expect(desk.get_by_text("is settled")).to_be_visible()

    expect(author.locator("#chat-notice")).to_contain_text("No insults, please")
    write(author, "And another thing")
    expect(author.locator("#toast")).to_contain_text("You cannot chat until")
    write(reporter, "Peace at last")
    expect(author.locator("#chat-log")).to_contain_text("Peace at last")
    expect(reporter.locator("#chat-log")).not_to_contain_text("another thing")
    assert new_sockets == []
    reporter.goto(f"{scene.url}/messages/")
    expect(reporter.get_by_text("A moderator has upheld your report")).to_be_visible()


def test_a_ban_ends_the_seat_an_appeal_lifts_it_and_the_match_is_voided(embedded_site, new_page):
    scene = Scene(embedded_site, new_page)
    player, desk = scene.player(1), scene.moderator()
    desk.goto(f"{scene.url}/admin/accounts/sanction/")
    follow(desk, "Add sanction")
    desk.get_by_label("Player").fill(scene.names[1])
    desk.get_by_label("Ban", exact=True).check()
    desk.get_by_label("Reason").fill("Playing together")
    press(desk, "Give the sanction")
    expect(desk.get_by_role("heading", name="In force")).to_be_visible()

    expect(player.locator("#banner")).to_contain_text("no longer have a seat")
    player.locator("#banner").get_by_role("link").click()
    expect(player.get_by_text("You are banned. Reason: “Playing together”")).to_be_visible()
    follow(player, "Sanctions and reports")
    follow(player, "Appeal")
    player.get_by_label("Why is the sanction wrong?").fill("I have never met them")
    press(player, "Send the appeal")
    expect(player.get_by_text("waiting for a moderator")).to_be_visible()

    desk = scene.moderator(1)
    follow(desk, "1 open appeal")
    desk.locator("#result_list tbody").get_by_role("link").first.click()
    desk.get_by_label("Reason").fill("We were wrong")
    press(desk, "Grant and lift")
    expect(desk.get_by_text("The player has been told")).to_be_visible()
    player.reload()
    expect(player.get_by_text("Your appeal was granted: We were wrong")).to_be_visible()

    desk.goto(f"{scene.url}/admin/tables/table/")
    follow(desk, scene.table.id)
    desk.get_by_label("Reason").fill("It is stuck")
    press(desk, "Void the match")
    expect(desk.get_by_text("Closed with no result")).to_be_visible()
