"""Asking, the page of choices, and mail with its way out."""

from email import message_from_bytes

import pytest
from allauth.account.models import EmailAddress
from django.core.mail.backends.locmem import EmailBackend
from django.test import Client
from django.urls import reverse

from accounts import mail
from accounts.models import Hours, Mail, Wish
from accounts.reach.letters import ticket_for
from tests.accounts.moderation.staff import signed_in
from tests.accounts.people import confirmed, member
from tests.support.clubs import make_club
from tests.tournaments.hall import Event
from tournaments.desk import evening
from tournaments.entry import entering


def mailed_kinds():
    return set(Wish.objects.filter(by_mail=True).values_list("kind", flat=True))


def is_asked(browser, address):
    return reverse("notifications_answer") in browser.get(address).text


@pytest.fixture
def event(world, reach):
    """Its check-in is open, and its one entrant has asked for mail."""
    event = Event(world, name="Çay & Okey")
    event.user = confirmed(*event.enter(1))
    reach.choose(event.user, push=(), mail=["check_in", "league"])
    event.do(evening.open_check_in, event.organiser)
    return event


@pytest.mark.parametrize("way", ["push", "mail", "none"])
def test_a_member_is_asked_once_they_have_entered_and_not_again(world, reach, way):
    event, browser = Event(world), signed_in(confirmed(member()))
    page = event.row.get_absolute_url()
    assert not any(is_asked(browser, each) for each in ("/", page, "/leagues/", "/friends/"))
    event.do(entering.register, browser.user)
    assert is_asked(browser, page)
    form = {"offer": "event", "way": way, "next": page, "zone": "Europe/Berlin"} | reach.service.subscribe()
    assert browser.post(reverse("notifications_answer"), form).url == page
    assert not is_asked(browser, page)
    assert is_asked(signed_in(browser.user), page) == (way == "push")
    event.open_check_in()
    assert (len(reach.pushes()), len(reach.mails())) == (way == "push", way == "mail")
    assert [each.zone for each in Hours.objects.all()] == ["Europe/Berlin"] * (way != "none")


def test_a_member_whose_push_address_is_gone_is_asked_again(world, reach):
    event = Event(world)
    [user] = event.enter(1)
    browser, page = reach.choose(user), event.row.get_absolute_url()
    assert not is_asked(browser, page)
    reach.service.status = 410
    event.open_check_in()
    reach.pushes()
    assert is_asked(browser, page)


def test_a_club_asks_its_members_and_not_its_visitors(reach):
    club = make_club(access="open")
    assert is_asked(signed_in(club.owner), club.get_absolute_url())
    assert not is_asked(signed_in(member()), club.get_absolute_url())


def test_bad_choices_are_named_and_change_nothing(reach):
    browser = reach.choose(confirmed(member()), mail=["league"])
    form = {"has_quiet": "on", "quiet_from": 8, "quiet_until": 8, "zone": "Mars/Olympus", "by_push": "all"}
    errors = browser.post(reverse("notifications"), form).context["form"].errors
    assert (set(errors), mailed_kinds()) == ({"quiet_until", "zone", "by_push"}, {"league"})


def test_mail_goes_only_to_an_address_that_is_confirmed(event, reach):
    reach.look()
    EmailAddress.objects.update(verified=False)
    assert reach.mails() == []
    browser = reach.choose(member(), mail=["table"])
    browser.post(reverse("notifications_answer"), {"offer": "table", "way": "mail"})
    assert "table" not in mailed_kinds()


def test_a_mail_leads_to_the_event_by_way_of_signing_in_if_need_be(event, reach, settings, client):
    [sent] = reach.mails()
    link = sent.body.splitlines()[1].removeprefix(settings.SITE_URL)
    assert signed_in(event.user).get(link).url == event.row.get_absolute_url()
    assert f'name="next" value="{event.row.get_absolute_url()}"' in client.get(link).text


def test_one_post_but_no_get_stops_the_mails(event, reach, settings):
    [sent] = reach.mails()
    assert (sent.to, sent.subject) == ([event.user.email], "Istaka: Check-in is open: Çay & Okey")
    headers = message_from_bytes(sent.message().as_bytes())
    link = headers["List-Unsubscribe"].strip().removeprefix("<").removesuffix(">")
    assert link in sent.body
    path, stranger = link.removeprefix(settings.SITE_URL), Client(enforce_csrf_checks=True)
    assert stranger.get(path).status_code == 200
    assert mailed_kinds() == {"check_in", "league"}
    name, value = headers["List-Unsubscribe-Post"].split("=")
    assert (name, value) == ("List-Unsubscribe", "One-Click")
    assert stranger.post(path, {name: value}).status_code == 200
    assert mailed_kinds() == set()


def test_the_link_can_stop_one_kind_and_cannot_be_altered(event, client):
    ticket = ticket_for(event.user.pk, "check_in")
    assert client.post(reverse("unsubscribe", args=[ticket.replace("check_in", "league")])).status_code == 400
    client.post(reverse("unsubscribe", args=[ticket]), {"only": ""})
    assert mailed_kinds() == {"league"}


def test_a_mail_that_was_put_off_is_dropped_once_it_is_untrue(event, reach, world, monkeypatch):
    def refuse(server):
        raise ConnectionRefusedError

    with monkeypatch.context() as patched:
        patched.setattr(EmailBackend, "open", refuse)
        assert reach.mails() == []
    assert Mail.objects.get().attempts == 1
    event.do(entering.check_in, event.user)
    world.stand_still(60)
    assert reach.mails() == []
    assert not Mail.objects.exists()


def test_a_mail_that_somebody_waits_for_goes_before_the_calls(event, reach, world):
    reach.look()
    mail.queue("ayla@example.com", "Reset", "A link", None, world.now)
    assert [each.to for each in reach.mails()] == [["ayla@example.com"], [event.user.email]]
