import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.clubs import limits, members, rights
from accounts.clubs.links import link_to
from accounts.models import ClubArrival, User
from tests.accounts.forms import DETAILS, PASSWORD, enter_as_guest, last_mailed_link, sign_in, signed_in
from tests.accounts.moderation import staff
from tests.accounts.people import member
from tests.support.clubs import make_club

FORM = DETAILS | {"password1": PASSWORD}


@pytest.fixture
def club(db):
    return make_club(access="invitation")


@pytest.fixture
def address(club):
    return link_to(club).get_absolute_url()


@pytest.fixture
def confirming(settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"


def test_a_visitor_signs_up_on_the_links_own_page_and_is_in(client, club, address):
    assert list(client.get(address).context["form"].fields) == [
        *("username", "email", "password1", "date_of_birth", "terms")
    ]
    page = client.post(address, FORM, follow=True)
    assert (page.request["PATH_INFO"], "Welcome to Çınaraltı!" in page.text) == (
        club.get_absolute_url(),
        True,
    )
    assert rights.role_of(club, signed_in(client)) == "member"
    assert not ClubArrival.objects.exists()


def test_a_guest_keeps_their_account(client, club, address):
    guest = enter_as_guest(client)
    client.post(address, FORM)
    assert signed_in(client) == guest
    assert guest in rights.members_of(club)


def test_a_minor_is_turned_away_and_gets_no_second_try(client, club, address):
    client.post(address, FORM | {"date_of_birth": f"{timezone.now().year - 15}-01-01"})
    client.post(address, FORM)
    assert list(User.objects.all()) == [club.owner]


@pytest.mark.usefixtures("confirming")
@pytest.mark.parametrize("is_elsewhere", [False, True])
def test_the_link_survives_the_confirmation_mail_in_any_browser(client, club, is_elsewhere):
    client.post(link_to(club, "/rules/", "Friday Cup").get_absolute_url(), FORM)
    assert list(rights.members_of(club)) == [club.owner]
    browser = Client() if is_elsewhere else client
    assert browser.post(last_mailed_link(), {"password": PASSWORD})["Location"] == "/rules/"
    assert rights.role_of(club, signed_in(browser)) == "member"
    assert sign_in(Client(), "Ayşe")["Location"] == "/"


@pytest.mark.usefixtures("confirming")
def test_the_mail_alone_signs_nobody_in(client, club, address):
    client.post(address, FORM)
    (stranger := Client()).post(last_mailed_link(), {"password": "a guess"})
    assert (signed_in(stranger), rights.members_of(club).count()) == (None, 1)


@pytest.mark.usefixtures("confirming")
def test_thirty_people_on_one_network_all_get_in_within_a_minute_despite_slips(club, address, world):
    for number in range(30):
        phone, form = Client(), FORM | {"username": f"Üye {number}", "email": f"uye{number}@example.com"}
        assert phone.post(address, form | {"terms": ""}).status_code == 200
        phone.post(address, form)
        Client().post(last_mailed_link(), {"password": PASSWORD})
    assert rights.members_of(club).count() == 31


def test_sign_ups_by_a_link_are_limited_too(client, address):
    for _ in range(limits.SIGN_UPS[0].times):
        limits.SIGN_UPS[0].allows("127.0.0.1")
    assert client.post(address, FORM).status_code == 429


def test_a_member_joins_by_the_button_and_not_by_looking_unless_they_were_removed(club, address):
    browser = staff.signed_in(member())
    assert "Join the club" in browser.get(address).text
    assert not rights.belongs(club, browser.user)
    browser.post(address)
    assert browser.get(address)["Location"] == club.get_absolute_url()
    members.remove(club, club.owner, browser.user, timezone.now())
    assert "You cannot join this club." in browser.post(address, follow=True).text
    assert not rights.belongs(club, browser.user)


@pytest.mark.usefixtures("confirming")
def test_a_revoked_link_lets_nobody_in_not_even_one_who_awaits_their_mail(client, club, address):
    client.post(address, FORM)
    organiser = staff.signed_in(club.owner)
    poster = organiser.get(f"{address}poster/").text
    assert (f"QR code of http://testserver{address}" in poster, "Çınaraltı" in poster) == (True, True)
    organiser.post(f"{address}revoke/")
    assert Client().get(address).status_code == 404
    assert "no longer works" in client.post(last_mailed_link(), follow=True).text
    assert list(rights.members_of(club)) == [club.owner]
    assert address not in organiser.get(reverse("club_share", args=[club.pk])).text
