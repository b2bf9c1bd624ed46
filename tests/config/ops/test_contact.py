"""The contact form, and its answers."""

import pytest
from django.test import Client
from django.urls import reverse

from accounts.membership.erasure import erase
from accounts.membership.export import data_of
from accounts.models import StaffAct
from accounts.moderation.roles import Role
from accounts.moderation.sanctions import Kind
from config import tasks
from config.models import Enquiry
from config.ops.contact import enquiries, views
from tests.accounts.forms import errors_of, mailed
from tests.accounts.moderation.staff import DAY, at_the_desk, sanction, signed_in, told
from tests.accounts.people import confirmed, guest, member

pytestmark = pytest.mark.django_db


def write(browser, text="Buy <b>pills</b>", address="Reader@example.com", **options):
    return browser.post("/contact/", {"text": text, "address": address}, **options)


def answer(**fields):
    address = reverse("admin:config_enquiry_change", args=[Enquiry.objects.latest("pk").pk])
    return at_the_desk(Role.ADMIN).post(address, fields or {"answer": "It is <mended>."})


@pytest.mark.parametrize("enter", [Client, lambda: signed_in(guest())], ids=["visitor", "guest"])
def test_only_staffs_own_words_are_mailed_to_a_typed_address_and_only_once(enter):
    browser = enter()
    assert errors_of(write(browser, address="")) == {"address": ["required"]}
    for _twice in range(2):
        assert "Buy &lt;b&gt;pills" in write(browser, follow=True).text
    assert (Enquiry.objects.count(), mailed()) == (1, [])
    assert "Write an answer" in answer(answer=" ").text
    answer()
    assert "already been dealt with" in answer(answer="Again").text
    [sent] = mailed()
    assert (sent.to, "It is <mended>." in sent.body) == (["reader@example.com"], True)
    assert "pills" not in sent.subject + sent.body
    assert "It is &lt;mended&gt;." in browser.get("/contact/").text
    for stranger in (Client(), signed_in(member())):
        assert "pills" not in stranger.get("/contact/").text
    assert list(StaffAct.objects.values_list("act", "reason")) == [("Answered a message", "")]


def test_a_banned_member_can_write_and_is_answered_at_their_own_address_in_their_language():
    user = confirmed(member())
    sanction(user, Kind.BAN, None)
    browser = signed_in(user)
    assert write(browser, headers={"Accept-Language": "tr"}).url == "/contact/"
    answer()
    assert [(each.to, each.subject) for each in mailed()] == [([user.email], "Istaka: Mesajına yanıt")]
    assert told(user)[-1] == "Staff have answered your message."
    assert "mended" in browser.get("/contact/").text


def test_with_no_mail_server_no_address_is_asked_for_and_the_page_has_the_answer(client, settings):
    settings.EMAIL_BACKEND = "config.backends.mail.Unsent"
    assert "come back to this page" in write(client, follow=True).text
    answer()
    assert (Enquiry.objects.get().address, "mended" in client.get("/contact/").text) == ("", True)


def test_closing_a_message_mails_nobody(client):
    write(client)
    answer(close="")
    assert ("Closed with no answer" in client.get("/contact/").text, mailed()) == (True, [])


def test_a_flood_is_refused_with_its_text_kept_and_holds_up_no_member():
    answers = [write(Client(), f"Spam {number}") for number in range(views.BY_ADDRESS.times + 1)]
    assert (answers[-1].status_code, "Spam 10</textarea>" in answers[-1].text) == (429, True)
    browser = signed_in(member())
    statuses = [write(browser, f"Word {number}").status_code for number in range(6)]
    assert (statuses, Enquiry.objects.count()) == ([302] * 5 + [429], 15)


def test_messages_are_downloaded_and_go_with_the_account_or_with_time(world):
    user = confirmed(member())
    write(signed_in(user), "Mine")
    write(Client(), "Signed out", user.email)
    write(Client(), "Another's")
    assert [each["text"] for each in data_of(user, world.now)["contact"]] == ["Mine"]
    erase(user.pk, world.now)
    tasks.keep_watch()
    assert [each.text for each in Enquiry.objects.all()] == ["Another's"]
    world.traveller.shift(enquiries.KEPT_FOR + DAY)
    tasks.keep_watch()
    assert not Enquiry.objects.exists()
