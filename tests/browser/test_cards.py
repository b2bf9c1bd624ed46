"""Cards, treats and faces, on a phone and by keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.table.screen import LAPTOP, SIDEWAYS, UNHURRIED
from tests.browser.test_talk import MAKE_MEMBERS, seat
from tests.support.tables import set_table

pytestmark = pytest.mark.site_environment(ISTAKA_TIMING=UNHURRIED)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).focus()
    page.keyboard.press("Enter")


def test_players_treat_each_other_become_friends_and_change_faces_at_the_table(embedded_site, new_page):
    table = set_table(embedded_site, people=(0, 1), indicator="Y7")
    embedded_site.python(MAKE_MEMBERS, table=table.id, members=(0, 1), vips=())
    phone, laptop = table.open(new_page(**SIDEWAYS), 0), table.open(new_page(**LAPTOP), 1)
    card = phone.locator("#player")

    seat(phone, "across").get_by_role("button").tap()
    expect(card).to_contain_text("This is a bot")
    expect(card.get_by_role("button")).to_have_count(1)
    press(phone, "Close")

    seat(phone, "right").get_by_role("button").tap()
    card.get_by_role("button", name="Add friend").tap()
    expect(card.locator("#befriend")).to_have_text("Request sent")
    card.get_by_role("button", name="Tea").dblclick()
    expect(laptop.locator("#toast")).to_contain_text("treats you to tea")
    laptop.reload()
    expect(seat(laptop, "you").get_by_role("img", name="Tea")).to_be_visible()

    expect(seat(laptop, "left").get_by_role("img", name="Wants to be friends")).to_be_visible()
    seat(laptop, "left").get_by_role("button").press("Enter")
    press(laptop, "Accept friend request")
    expect(phone.locator("#toast")).to_contain_text("are friends")
    laptop.keyboard.press("Escape")
    expect(seat(laptop, "left").get_by_role("button")).to_be_focused()

    seat(laptop, "you").get_by_role("button").press("Enter")
    press(laptop, "Change how you look")
    laptop.get_by_role("radio", name="Captain").press("Space")
    laptop.get_by_role("radio", name="Pink").press("Space")
    press(laptop, "Save")
    expect(seat(phone, "right").locator(".avatar")).to_have_attribute("data-face", "captain-pink")
    expect(laptop.locator("#looks")).to_be_hidden()
