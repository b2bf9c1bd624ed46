"""Which addresses are sent to, and what follows from a service's answer. All servers are the tests' own."""

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse

from accounts.membership.erasure import erase
from accounts.membership.export import data_of
from accounts.models import Call, Hours, Mail, Push, PushAddress, PushKey, Wish
from accounts.reach import webpush
from accounts.tasks import tidy_up
from tests.accounts.forms import PASSWORD
from tests.accounts.people import confirmed, member
from tests.support.push import HANGS, push_service
from tests.tournaments.hall import Event
from tournaments.desk import evening
from tournaments.entry import entering
from tournaments.models import Participant


@pytest.fixture
def event(world, reach):
    """Its check-in is open, and its one entrant has push on in `event.browser`."""
    event = Event(world)
    event.user = confirmed(member(password=PASSWORD))
    event.do(entering.register, event.user)
    event.browser = reach.choose(event.user)
    event.do(evening.open_check_in, event.organiser)
    return event


def test_only_the_browser_makers_addresses_pass_the_check():
    """The check alone: nothing is sent."""
    listed = [
        "https://fcm.googleapis.com/fcm/send/a:b-c_d",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAA",
        "https://web.push.apple.com/QGf",
        "https://wns2-db5p.notify.windows.com/w/?token=BQ%2b%3d",
    ]
    others = [
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.other.example/a",
        "https://fcm.googleapis.com@other.example/a",
        "https://other.example\\@fcm.googleapis.com/a",
        "https://other.example#.push.apple.com/a",
        "https://other.example/.push.apple.com/a",
        "https://other.example?https://fcm.googleapis.com/a",
        "https://otherpush.apple.com/a",
        "https://fcmxgoogleapis.com/a",
        "https://fcm.googleapis.com/a\n",
        "https://fcm.googleapis.com/a b",
        " https://fcm.googleapis.com/a",
        "https://ｆcm.googleapis.com/a",
        "https://127.0.0.1/a",
        "",
    ]
    assert [each for each in listed + others if webpush.service_of(each)] == listed


def test_a_subscription_off_the_list_or_with_bad_keys_is_refused_and_the_choices_are_kept(reach):
    with push_service() as unlisted:
        faults = {
            "not one that the site sends to": unlisted.subscribe(),
            "could not turn notifications on": {"p256dh": "B" * 87},
            "could not turn": {"auth": "c2hvcnQ"},
        }
    for words, fields in faults.items():
        browser = reach.choose(member(), **fields)
        assert words in browser.get(reverse("notifications")).text
    assert (PushAddress.objects.count(), Wish.objects.filter(by_push=True).count()) == (0, 12)


def test_a_service_that_is_taken_off_the_list_gets_nothing(event, reach, settings):
    settings.PUSH_SERVICES = []
    assert reach.pushes() == []


def test_the_key_is_made_on_first_use_and_signs_every_push(event, reach):
    assert not PushKey.objects.exists()
    first, second = (event.browser.get(reverse("push_key")).json()["key"] for _ in range(2))
    assert first == second == reach.pushes()[0].key


def test_no_redirect_is_followed(event, reach, settings):
    with push_service() as other:
        settings.PUSH_SERVICES += [other.origin]
        reach.service.status, reach.service.location = 307, f"{other.origin}/push/0"
        assert len(reach.pushes()) == 1
        assert other.requests == []
    assert not Push.objects.exists()


@pytest.mark.parametrize(("status", "kept"), [(404, 0), (410, 0), (403, 1)])
def test_an_address_that_is_gone_is_dropped(event, reach, status, kept):
    reach.service.status = status
    reach.pushes()
    assert (PushAddress.objects.count(), Push.objects.count()) == (kept, 0)


def test_a_push_is_tried_again_only_while_it_is_true(event, reach, world):
    reach.service.status = 503
    assert [len(reach.pushes()) for _ in range(2)] == [1, 0]
    world.stand_still(10)
    assert len(reach.pushes()) == 1
    event.do(entering.check_in, event.user)
    world.stand_still(20)
    assert reach.pushes() == []
    assert not Push.objects.exists()


def test_a_service_that_hangs_times_out_and_keeps_nothing_from_another(event, reach, settings, monkeypatch):
    monkeypatch.setattr(webpush, "TIMEOUT_SECONDS", 0.5)
    reach.service.status = HANGS
    with push_service() as other:
        settings.PUSH_SERVICES += [other.origin]
        reach.choose(event.user, **other.subscribe())
        reach.pushes()
        assert len(other.take()) == 1
    assert Push.objects.filter(address__endpoint__startswith=reach.service.origin, attempts=1).exists()


def test_a_push_whose_browser_signed_out_as_it_was_made_holds_up_no_other(event, reach):
    reach.look()
    Push.objects.update(address=PushAddress.objects.get().pk + 100)
    assert reach.pushes() == []
    [later] = event.enter(1)
    reach.choose(later)
    Participant.objects.filter(user=later).update(is_checked_in=False)
    assert len(reach.pushes()) == 1
    assert not Push.objects.exists()


def change_password(browser):
    form = {"oldpassword": PASSWORD, "password1": "okey-sekiz-8", "password2": "okey-sekiz-8"}
    assert browser.post(reverse("account_change_password"), form).status_code == 302


@pytest.mark.parametrize("route", ["account_logout", "push_off"])
def test_signing_out_or_turning_off_ends_that_browsers_pushes_alone(event, reach, route):
    reach.choose(event.user)
    reach.look()
    event.browser.post(reverse(route))
    assert PushAddress.objects.count() == len(reach.pushes()) == 1


def test_a_new_password_ends_the_pushes_of_other_browsers(event, reach):
    reach.choose(event.user)
    reach.look()
    change_password(event.browser)
    assert len(reach.pushes()) == 1
    assert PushAddress.objects.filter(session_key=event.browser.session.session_key).exists()


def test_visits_keep_a_subscription_and_it_goes_with_a_session_that_lapses(event, world):
    for _ in range(2):
        world.stand_still(10 * 24 * 3600)
        event.browser.get(reverse("notifications"))
        tidy_up()
        assert PushAddress.objects.exists()
    world.traveller.move_to(Session.objects.get().expire_date)
    world.stand_still(1)
    tidy_up()
    assert not PushAddress.objects.exists()


def test_the_download_has_the_choices_but_no_secret_and_deletion_takes_all(event, reach, world):
    reach.choose(event.user, mail=["check_in"], zone="Europe/Berlin")
    reach.look()
    held = data_of(event.user, world.now)["notifications"]
    assert {"kind": "check_in", "by_push": True, "by_mail": True} in held["choices"]
    assert (held["hours"]["zone"], len(held["browsers"]), len(held["recent"])) == ("Europe/Berlin", 2, 1)
    assert "/push/" not in str(held)
    models = (Wish, Hours, PushAddress, Call, Push, Mail)
    assert all(model.objects.exists() for model in models)
    erase(event.user.pk, world.now)
    assert [model for model in models if model.objects.exists()] == []
