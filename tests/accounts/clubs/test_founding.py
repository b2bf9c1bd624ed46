from itertools import product

import pytest
from django.urls import reverse

from accounts.clubs import emblems, limits, rights
from accounts.models import Club
from accounts.moderation.sanctions import Kind
from accounts.plumbing.refusals import Refused
from tests.accounts.moderation.staff import sanction, signed_in, told
from tests.accounts.people import member
from tests.support.clubs import make_club

pytestmark = pytest.mark.usefixtures("db")

FORM = {"name": "Çınaraltı", "shape": "seal", "sign": "tea", "colour": "red", "access": "approval"}


def test_a_member_founds_a_club_with_an_emblem_and_house_rules_and_is_shown_its_link():
    browser = signed_in(member())
    sent = FORM | {"description": "<b>Fridays</b>\r\nat eight", "preset": "101", "teams": "on", "clock": 45}
    page = browser.post("/clubs/new/", sent, follow=True)
    club = Club.objects.get()
    assert (club.emblem, club.rules, club.turn_seconds) == ("seal-tea-red", {"preset": "101-teams"}, 45)
    assert rights.role_of(club, browser.user) == "owner"
    assert club.links.get().get_absolute_url() in page.text
    assert "&lt;b&gt;Fridays&lt;/b&gt;\nat eight" in browser.get(club.get_absolute_url()).text


@pytest.mark.parametrize(
    "wrong",
    [
        {"name": "Siktir Git"},
        {"name": "- . -"},
        {"description": "Hey sik\u200btir"},
        {"sign": "../base"},
        {"hands": 99},
    ],
)
def test_a_wrong_field_founds_nothing_and_loses_nothing(wrong):
    page = signed_in(member()).post("/clubs/new/", FORM | {"description": "Fridays"} | wrong)
    assert not Club.objects.exists()
    assert [*page.context["about"].errors, *page.context["form"].errors] == list(wrong)
    assert (FORM | wrong)["name"] in page.text


def test_every_shape_and_sign_is_drawn_in_every_colour():
    every = ["-".join(parts) for parts in product(emblems.SHAPES, emblems.SIGNS, emblems.COLOURS)]
    assert len(set(map(emblems.draw, every))) == len(every) == 384


def test_a_member_owns_and_founds_only_so_many_clubs():
    browser = signed_in(member())
    clubs = [make_club(browser.user) for _ in range(limits.MOST_OWNED)]
    assert "can own 5 clubs at most" in browser.post("/clubs/new/", FORM).text
    browser.post(reverse("club_wind_up", args=[clubs[0].pk]))
    with pytest.raises(Refused, match="founded many clubs today"):
        make_club(browser.user)


def test_a_muted_member_puts_no_words_on_a_club_but_may_change_its_rules():
    club = make_club(other := member(), reader := member())
    sanction(other, Kind.CHAT_MUTE)
    browser = signed_in(other)
    for name, form in [
        ("club_edit", FORM | {"description": "Hello"}),
        ("club_announce", {"text": "Hello"}),
        ("club_invite", {"name": member().username}),
    ]:
        assert "You cannot chat" in browser.post(reverse(name, args=[club.pk]), form, follow=True).text
    assert "You cannot chat" in browser.post("/clubs/new/", FORM).text
    browser.post(reverse("club_edit", args=[club.pk]), FORM | {"preset": "51"})
    assert (Club.objects.get().rules, told(reader)) == ({"preset": "51"}, [])


def test_members_are_told_when_their_club_is_opened_to_view():
    club = make_club(None, reader := member())
    signed_in(club.owner).post(reverse("club_edit", args=[club.pk]), FORM | {"access": "open"})
    assert told(reader) == ["Çınaraltı is now open: anybody can see its members and its matches."]


def test_the_list_shows_open_clubs_to_all_those_by_approval_to_members_and_the_rest_to_nobody(client):
    for access in Club.Access.values:
        make_club(name=f"IŞIK {access}", access=access)

    def found(browser, typed):
        return [club.access for club in browser.get("/clubs/", {"q": typed}).context["page"]]

    assert found(client, "") == ["open"]
    assert found(signed_in(member()), "ışık") == ["open", "approval"]
    assert found(client, "ışak") == []
