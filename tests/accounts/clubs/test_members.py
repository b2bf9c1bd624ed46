from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils import timezone

from accounts.clubs import announcements, entry, limits, members, rights
from accounts.membership.erasure import erase
from accounts.membership.export import data_of
from accounts.models import ClubAnnouncement, ClubOutsider
from accounts.moderation.sanctions import Kind
from accounts.plumbing.refusals import Refused
from accounts.social import friends
from tests.accounts.moderation.staff import sanction, signed_in, told
from tests.accounts.parts import sight
from tests.accounts.people import member
from tests.support.clubs import make_club

pytestmark = pytest.mark.usefixtures("db")

now = timezone.now


def decide(by, club, user, act):
    return signed_in(by).post(reverse("club_decide", args=[club.pk, user.pk]), {"act": act}).status_code


@pytest.mark.parametrize(
    ("access", "status", "role", "state"),
    [("open", 302, "member", ""), ("approval", 302, "", "asking"), ("invitation", 404, "", "")],
)
def test_the_join_button_does_what_the_clubs_access_says(access, status, role, state):
    club, browser = make_club(access=access), signed_in(member())
    for _twice in range(2):
        assert browser.post(reverse("club_join", args=[club.pk])).status_code == status
    assert (rights.role_of(club, browser.user), entry.state_of(club, browser.user, now())) == (role, state)
    assert len(told(club.owner)) == bool(state)


def test_an_organiser_lets_one_in_and_refuses_another_for_thirty_days():
    club, welcome, unwelcome = make_club(), member(), member()
    for user, act in ((welcome, "admit"), (unwelcome, "refuse")):
        entry.join(club, user, now())
        decide(club.owner, club, user, act)
    assert set(rights.members_of(club)) == {club.owner, welcome}
    assert told(unwelcome) == ["Çınaraltı has said no to your request to join."]
    with pytest.raises(Refused):
        entry.join(club, unwelcome, now() + timedelta(days=29))
    entry.delete_old(later := now() + timedelta(days=31))
    assert not ClubOutsider.objects.exists()
    assert entry.join(club, unwelcome, later) is False


def test_nobody_is_let_in_who_has_not_asked():
    club, stranger = make_club(), member()
    decide(club.owner, club, stranger, "admit")
    decide(club.owner, club, stranger, "owner")
    assert (list(rights.members_of(club)), told(stranger)) == ([club.owner], [])


def test_invitations_reach_a_stranger_once_a_day_with_none_of_the_senders_words():
    owner, stranger = member("Kemal"), member()
    clubs = [make_club(owner, name=f"Cheap chips {number}", access="invitation") for number in range(2)]
    for club in clubs * 2:
        entry.invite(club, owner, stranger, now())
    assert told(stranger) == ["Kemal invites you to a club."]
    members.leave(clubs[0], stranger, now())
    with pytest.raises(Refused, match="cannot be invited"):
        entry.invite(clubs[0], owner, stranger, now())
    assert entry.join(clubs[1], stranger, now())


def test_invitations_announcements_clubs_and_members_each_have_a_limit(monkeypatch):
    club, user = make_club(), member()
    for _ in range(limits.INVITATIONS.times):
        limits.INVITATIONS.allows(club.owner.pk)
    with pytest.raises(Refused, match="many invitations"):
        entry.invite(club, club.owner, user, now())
    monkeypatch.setattr(limits, "ANNOUNCEMENTS_KEPT", 3)
    for number in range(limits.ANNOUNCEMENTS.times):
        announcements.announce(club, club.owner, str(number), now())
    with pytest.raises(Refused, match="10 announcements a day"):
        announcements.announce(club, club.owner, "More", now())
    assert [each.text for each in announcements.of(club.pk)] == ["9", "8", "7"]
    monkeypatch.setattr(limits, "MOST_JOINED", 1)
    with pytest.raises(Refused, match="clubs at most"):
        members.admit(make_club(), club.owner, now())
    monkeypatch.setattr(limits, "MOST_MEMBERS", 1)
    with pytest.raises(Refused, match="is full"):
        members.admit(club, user, now())


def test_only_the_owner_appoints_and_only_the_owner_removes_an_organiser():
    club = make_club(None, first := member(), second := member(), plain := member())
    assert [decide(club.owner, club, each, "organiser") for each in (first, second)] == [302, 302]
    refused = [(plain, first, "remove"), (first, second, "remove"), (first, club.owner, "remove")]
    for by, user, act in [*refused, (first, plain, "organiser"), (first, first, "owner")]:
        assert decide(by, club, user, act) == 403
    decide(first, club, plain, "remove")
    decide(club.owner, club, second, "remove")
    assert set(rights.members_of(club)) == {club.owner, first}


def test_the_owner_leaves_only_after_handing_over():
    club = make_club(None, heir := member())
    with pytest.raises(Refused, match="Hand the club over"):
        members.leave(club, club.owner, now())
    members.appoint(club, club.owner, heir, "owner", now())
    assert [rights.role_of(club, each) for each in (club.owner, heir)] == ["organiser", "owner"]
    with pytest.raises(PermissionDenied):
        members.appoint(club, club.owner, club.owner, "owner", now())
    members.leave(club, club.owner, now())
    assert list(rights.members_of(club)) == [heir]


def test_a_removed_member_stays_out_of_an_open_club_until_invited():
    club = make_club(None, user := member(), access="open")
    members.remove(club, club.owner, user, now())
    members.leave(club, user, now())
    with pytest.raises(Refused, match="cannot join"):
        entry.join(club, user, now() + timedelta(days=400))
    entry.invite(club, club.owner, user, now())
    assert entry.join(club, user, now())


@pytest.mark.parametrize("end", [lambda user: erase(user.pk, now()), lambda user: sanction(user, Kind.BAN)])
def test_a_club_outlives_its_owner_and_ends_with_its_last_member(end):
    club = make_club(None, senior := member(), junior := member(), organiser := member())
    members.appoint(club, club.owner, organiser, "organiser", now())
    announcements.announce(club, club.owner, "Tea at five", now())
    for going, heir in [(club.owner, organiser), (organiser, senior), (senior, junior)]:
        end(going)
        assert list(rights.members_of(club, ["owner"])) == [heir]
        assert told(heir)[-1] == "You are now the owner of Çınaraltı."
    assert "Tea at five" not in signed_in(junior).get(club.get_absolute_url()).text
    end(junior)
    club.refresh_from_db()
    assert club.shut_at is not None


def test_a_block_with_the_owner_shuts_every_way_in():
    club, asking, invited = make_club(), member(), member()
    entry.join(club, asking, now())
    entry.invite(club, club.owner, invited, now())
    friends.block(club.owner, asking, now())
    friends.block(invited, club.owner, now())
    assert not ClubOutsider.objects.exists()
    for user in (asking, invited):
        with pytest.raises(Refused):
            entry.join(club, user, now())
        with pytest.raises(Refused):
            entry.invite(club, club.owner, user, now())
        assert not signed_in(user).get("/clubs/").context["page"]


def test_an_announcement_reaches_members_but_none_kept_from_its_author_and_can_be_taken_down():
    club = make_club(member("Kemal", last_seen=now()), reader := member(), blocker := member())
    friends.block(blocker, club.owner, now())
    for _twice in range(2):
        announcements.announce(club, club.owner, "Tea at five", now())
    assert (told(reader), told(blocker)) == (["Kemal has posted an announcement in Çınaraltı."], [])
    for part in ("clubnews", "clubpeople"):
        shown = ["Kemal" in sight(f"{part}/{club.pk}", each).draw() for each in (reader, blocker)]
        assert shown == [True, False]
    announcements.take_down(club, club.owner, ClubAnnouncement.objects.get().pk, now())
    assert (told(reader), sight(f"clubnews/{club.pk}", reader).draw().strip()) == ([], "")


def test_only_fellow_members_see_who_is_online_even_in_an_open_club():
    club = make_club(member("Kemal", last_seen=now()), fellow := member("Emel"), access="open")
    inside, outside = (sight(f"clubpeople/{club.pk}", each).draw() for each in (fellow, member()))
    assert ("Kemal" in inside, "1 online" in inside, "Emel" in inside) == (True, True, False)
    assert ("2 members" in outside, "Kemal" in outside, "online" in outside) == (True, False, False)


def test_the_download_holds_a_members_clubs_and_deletion_takes_their_words():
    club = make_club(None, member())
    announcements.announce(club, club.owner, "Tea at five", now())
    entry.invite(club, club.owner, member("Emel"), now())
    entry.join(make_club(name="Moda"), club.owner, now())
    data = data_of(club.owner, now())["clubs"]
    assert [(each["name"], each["role"]) for each in data["memberships"]] == [("Çınaraltı", "owner")]
    assert [each["name"] for each in data["requests_and_invitations"]] == ["Moda"]
    assert (data["announcements"][0]["text"], data["invitations_sent"][0]["to"]) == ("Tea at five", "Emel")
    erase(club.owner.pk, now())
    assert not any(data_of(club.owner, now())["clubs"].values())
