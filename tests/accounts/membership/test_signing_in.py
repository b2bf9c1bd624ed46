import runpy

import pytest
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.test import Client

from config.settings import members
from tests.accounts.forms import (
    PASSWORD,
    code_for,
    enter_as_guest,
    errors_of,
    last_mailed_link,
    sign_in,
    signed_in,
)
from tests.accounts.people import confirmed, member

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("login", ["IŞIK", "isik", "isik@example.com", " ISIK@Example.com "])
def test_a_member_signs_in_by_name_or_address(client, login):
    user = member("IŞIK", email="isik@example.com", password=PASSWORD)
    sign_in(client, login, "wrong")
    assert signed_in(client) is None
    sign_in(client, login)
    assert signed_in(client) == user


def test_all_spellings_of_a_name_share_one_limit_on_wrong_passwords(client):
    member("IŞIK", password=PASSWORD)
    for number, spelling in enumerate(["IŞIK", "ışık", "isik", "i.sik", "is ik"]):
        sign_in(client, spelling, "wrong", REMOTE_ADDR=f"192.0.2.{number}")
    assert errors_of(sign_in(client, "İşik")) == {"__all__": ["too_many_login_attempts"]}


def test_a_guest_who_signs_in_leaves_the_guests_seat(client, providers):
    user = member("Ayşe", password=PASSWORD)
    before = enter_as_guest(client)
    sign_in(client, "Ayşe", "wrong")
    assert (signed_in(client), providers.withdrawn) == (before, [])
    sign_in(client, "Ayşe")
    assert (signed_in(client), providers.withdrawn) == (user, [before.pk])


def test_a_forgotten_password_is_reset_by_mail_and_other_browsers_are_signed_out(client):
    user = member("Ayşe", password="forgotten")
    elsewhere = Client()
    elsewhere.force_login(user)
    client.post("/accounts/password/reset/", {"email": confirmed(user).email})
    client.post(client.get(last_mailed_link()).url, {"password1": PASSWORD, "password2": PASSWORD})
    sign_in(client, "Ayşe")
    assert (signed_in(client), signed_in(elsewhere)) == (user, None)


@pytest.mark.parametrize("as_guest", [False, True])
def test_with_two_factor_the_password_alone_is_not_enough(client, as_guest):
    user, secret = member("Ayşe", password=PASSWORD), generate_totp_secret()
    TOTP.activate(user, secret)
    before = enter_as_guest(client) if as_guest else None
    page = sign_in(client, "Ayşe").url
    client.post(page, {"code": "wrong"})
    assert signed_in(client) == before
    client.post(page, {"code": code_for(secret)})
    assert signed_in(client) == user


def test_a_guest_who_cancels_at_the_second_factor_is_still_the_guest(client, providers):
    TOTP.activate(member("Ayşe", password=PASSWORD), generate_totp_secret())
    before = enter_as_guest(client)
    page = sign_in(client, "Ayşe").url
    client.post("/accounts/logout/", {"next": "/accounts/login/"})
    assert (signed_in(client), client.get(page).url) == (before, "/accounts/login/")
    client.post("/accounts/logout/")
    assert (signed_in(client), providers.withdrawn) == (None, [before.pk])


def test_the_admins_own_form_signs_nobody_in(client):
    member("Patron", password=PASSWORD, is_staff=True, is_superuser=True)
    response = client.post("/admin/login/", {"username": "Patron", "password": PASSWORD})
    assert (response.url, signed_in(client)) == ("/accounts/login/?next=/admin/", None)
    client.force_login(member())
    assert client.get("/admin/").status_code == 403


def test_a_public_embedded_site_asks_staff_for_a_second_factor_by_default(monkeypatch):
    monkeypatch.setattr("config.settings.stack.EMBEDDED", True)
    for is_public in (False, True):
        monkeypatch.setattr("config.settings.production.HTTPS", is_public)
        assert runpy.run_path(members.__file__)["STAFF_NEED_TWO_FACTOR"] is is_public


def test_in_production_staff_must_have_and_show_a_second_factor(client, settings):
    boss, secret = member("Patron", password=PASSWORD, is_staff=True), generate_totp_secret()
    sign_in(client, "Patron")
    settings.STAFF_NEED_TWO_FACTOR = False
    assert client.get("/admin/").status_code == 200
    settings.STAFF_NEED_TWO_FACTOR = True
    assert client.get("/admin/").url == "/accounts/2fa/"
    TOTP.activate(boss, secret)
    assert client.post(client.get("/admin/").url, {"code": code_for(secret)}).url == "/admin/"
    assert client.get("/admin/").status_code == 200


def test_a_cafe_on_one_address_signs_in_after_two_wrong_passwords_each(client):
    user = member("IŞIK", password=PASSWORD)
    for number in range(60):
        sign_in(client, f"regular{number // 2}", "wrong")
    sign_in(client, "IŞIK")
    assert signed_in(client) == user
