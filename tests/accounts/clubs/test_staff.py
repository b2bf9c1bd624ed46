from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.clubs import announcements, organising, rights
from accounts.clubs.links import link_to
from accounts.membership.erasure import erase
from accounts.models import OrganiserRequest, Report, StaffAct, User
from accounts.moderation import queue
from accounts.moderation.roles import Role
from tests.accounts.moderation.staff import at_the_desk, signed_in, told
from tests.accounts.people import member
from tests.support.clubs import make_club

pytestmark = pytest.mark.usefixtures("db")

now = timezone.now


def rule(desk, club, **form):
    return desk.post(reverse("admin:accounts_club_change", args=[club.pk]), form, follow=True)


def test_a_report_keeps_the_words_that_its_club_takes_down_until_its_owner_is_forgotten():
    club, desk = make_club(None, reporter := member()), at_the_desk()
    announcements.announce(club, club.owner, "Buy cheap chips", now())
    signed_in(reporter).post(reverse("club_report", args=[club.pk]), {"reason": "spam"})
    club.announcements.all().delete()
    report = Report.objects.get(accused=club.owner)
    page = desk.get(reverse("admin:accounts_report_change", args=[report.pk])).text
    assert ("Buy cheap chips" in page, f"/admin/accounts/club/{club.pk}/" in page) == (True, True)
    queue.settle(desk.user, report.pk, queue.Verdict(False), now())
    erase(club.owner.pk, now())
    assert Report.objects.get().quoted == ""


def test_a_rename_by_staff_is_logged_and_reaches_old_messages():
    club, desk = make_club(member("Kemal"), reader := member(), name="Rude name"), at_the_desk()
    announcements.announce(club, club.owner, "Tea at five", now())
    rule(desk, club, name="Club 7", reason="Offensive")
    assert told(reader) == ["Kemal has posted an announcement in Club 7."]
    assert told(club.owner) == ["A moderator has changed the name or description of Club 7: Offensive"]
    line = StaffAct.objects.get()
    assert (line.staff, line.target_text, line.reason) == (desk.user, "Rude name", "Club 7: Offensive")


def test_closing_needs_a_reason_is_logged_and_ends_everything_but_looking_back(client):
    club, desk = make_club(None, reader := member(), access="open"), at_the_desk()
    link = link_to(club)
    rule(desk, club, close="")
    assert not StaffAct.objects.exists()
    rule(desk, club, close="", reason="Spam")
    club.refresh_from_db()
    assert (StaffAct.objects.get().act, list(rights.clubs_of(reader))) == ("Closed a club", [])
    assert told(reader) == ["A moderator has closed Çınaraltı down: Spam"]
    assert [client.get(each.get_absolute_url()).status_code for each in (club, link)] == [404, 404]
    owner = signed_in(club.owner)
    assert "has been closed down" in owner.get(club.get_absolute_url()).text
    assert owner.post(reverse("club_announce", args=[club.pk]), {"text": "Hi"}).status_code == 403


def test_a_moderator_does_not_rule_on_a_club_that_they_run():
    desk = at_the_desk()
    assert "another moderator" in rule(desk, make_club(desk.user), close="", reason="Mine").text
    assert not StaffAct.objects.exists()


@pytest.mark.parametrize("button", ["grant", "refuse"])
def test_a_member_asks_once_to_be_an_organiser_and_an_admin_answers(button):
    browser, desk = signed_in(member()), at_the_desk(Role.ADMIN)
    for text in ("A cup for our café", "Please"):
        browser.post("/clubs/organisers/", {"text": text})
    asked = OrganiserRequest.objects.get(text="A cup for our café")
    assert "1 request to organise" in desk.get("/admin/").text
    address = reverse("admin:accounts_organiserrequest_change", args=[asked.pk])
    assert at_the_desk().post(address, {button: "", "answer": "Mine"}).status_code == 403
    for answer in ("Because", "Again"):
        desk.post(address, {button: "", "answer": answer})
    user = User.objects.get(pk=browser.user.pk)
    assert (user.has_perm("tournaments.add_tournament"), user.is_staff) == (button == "grant", False)
    assert [text.split()[-1] for text in told(user)] == [StaffAct.objects.get(player=user).reason]
    for days, is_open in ((29, False), (31, button == "refuse")):
        organising.ask(user, "Now?", now() + timedelta(days=days))
        assert OrganiserRequest.objects.get().is_open == is_open
