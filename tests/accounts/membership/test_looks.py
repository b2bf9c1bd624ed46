import json
import re
from datetime import timedelta
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps
from django.contrib.staticfiles import finders
from django.urls import reverse

from accounts import faces, names
from accounts.membership import nicknames
from accounts.membership.erasure import erase
from accounts.membership.export import data_of
from accounts.membership.looks import change_looks
from accounts.models import User
from accounts.moderation.sanctions import Kind
from tables.lobby import rooms
from tables.models import Seat
from tables.models.review import Share
from tables.seats import bot_names
from tests.accounts.forms import DETAILS, PASSWORD
from tests.accounts.moderation.staff import sanction, signed_in
from tests.accounts.people import guest, member
from tests.tables.review.matches import finished
from tests.tables.talk.talking import request

LOOKS = "/accounts/face/"
CAPTAIN = {"picture": "captain", "colour": "teal"}


def choose(user, **fields):
    answer = signed_in(user).post(LOOKS, CAPTAIN | fields)
    user.refresh_from_db()
    return answer


def is_drawn(face):
    picture, colour = faces.parts_of(face)
    return picture in faces.PICTURES and colour in faces.COLOURS


def test_the_style_sheet_draws_every_picture_and_colour_and_no_other():
    css = Path(finders.find("css/faces.css")).read_text(encoding="utf-8")
    drawn = re.findall(r'\^="(\w+)-"] {\s+--face: url\("faces/\1\.svg"\)', css)
    assert (drawn, re.findall(r'\$="-(\w+)"', css)) == (list(faces.PICTURES), list(faces.COLOURS))
    assert len({Path(finders.find(f"css/faces/{each}.svg")).read_bytes() for each in drawn}) >= 24


def test_a_chosen_face_shows_at_once_at_the_table_in_chat_on_pages_and_in_past_matches(world):
    user, other = member(), member()
    past = finished([user, other], kind="public")
    host = world.open_room(other)
    request(world.join(host, user), "chat", text="Hello")
    assert choose(user).status_code == 302
    assert host.frame["seats"][1]["face"] == request(host, "talk")["messages"][0]["face"] == "captain-teal"
    pages = [
        reverse("profile", args=[user.pk]),
        *(reverse(each, args=[past.pk]) for each in ("table_summary", "replay")),
    ]
    assert all("captain-teal" in signed_in(other).get(page).text for page in pages)


def test_a_face_is_in_the_download_and_goes_with_the_account(world):
    user = member()
    past = finished([user])
    choose(user)
    account = data_of(user, world.now)["account"]
    assert (account["face"], account["takes_treats"]) == ("captain-teal", False)
    erase(user.pk, world.now)
    assert (User.objects.get(pk=user.pk).face, past.seats.get(user=user).face) == ("", "")


def test_a_change_that_a_ban_overtook_puts_nothing_back_on_the_seats(world):
    user = member()
    past = finished([user])
    sanction(User.objects.get(pk=user.pk), Kind.BAN)
    change_looks(user, {"face": "captain-teal"}, world.now)
    assert past.seats.values_list("name", "face").get(user=user) == ("—", "")


def test_a_bot_wears_a_face_that_a_person_could_have_and_nobody_at_its_table_has(world):
    [player] = world.public_match([member()])
    worn = [faces.parts_of(seat["face"]) for seat in player.frame["seats"]]
    assert all(is_drawn(seat["face"]) and not seat["guest"] for seat in player.frame["seats"])
    assert [len(set(parts)) for parts in zip(*worn, strict=True)] == [4, 4]
    assert all(name.isalpha() and name.istitle() and len(name) > 2 for name in bot_names.FIRST_NAMES)


def test_an_upgrade_gives_members_and_their_seats_a_face_that_does_not_change(world):
    people = [member(), guest()]
    past = finished(people)
    found = []
    for _twice in range(2):
        User.objects.update(face="")
        Seat.objects.update(face="", guest=False)
        import_module("accounts.migrations.0009_faces").give_faces(apps, None)
        import_module("tables.migrations.0010_faces_on_seats").dress_seats(apps, None)
        found.append(list(past.seats.values_list("face", "guest")))
    assert found[0] == found[1]
    assert found[0][:2] == [(User.objects.get(pk=each.pk).face, each.is_guest) for each in people]
    assert all(is_drawn(face) for face, _guest in found[0])


@pytest.mark.parametrize(("language", "cat"), [("en", "Cat"), ("tr", "Kedi")])
def test_a_new_guest_has_a_friendly_name_and_its_face_without_being_asked(client, db, language, cat):
    client.post(reverse("guest"), {"adult": "on"}, headers={"accept-language": language})
    user = User.objects.get()
    assert faces.parts_of(user.face)[0] == nicknames.PICTURE_OF[user.shown_name]
    assert any(name == f"{user.shown_name.split()[0]} {cat}" for name in nicknames.PICTURE_OF)


def test_every_friendly_name_keeps_the_rules_for_names(db):
    assert [name for name in nicknames.PICTURE_OF if names.allowed(name) != name] == []


def test_a_guest_is_offered_other_names_and_can_pick_only_a_generated_one(world):
    user = guest(nickname="Merry Owl")
    page = signed_in(user).post(LOOKS, CAPTAIN | {"nickname": "Merry Owl", "more_names": "on"})
    offered = re.findall(r'name="nickname" value="([^"]+)"', page.text)
    assert (offered[0], len(offered)) == ("Merry Owl", 6)
    assert User.objects.get().face != "captain-teal"
    assert (choose(user, nickname="Ayşe").status_code, user.nickname) == (200, "Merry Owl")
    assert (choose(user, nickname=offered[1]).status_code, user.nickname) == (302, offered[1])


@pytest.mark.parametrize("typed", ["Al", "Admin", "Siktir Git", "a@b.co", "<b>Ayla</b>", "ışık"])
def test_a_typed_name_keeps_the_rules_for_names(world, typed):
    member("IŞIK")
    user = guest()
    assert "room_name" in choose(user, room_name=typed).context["form"].errors
    assert user.room_name == ""


def test_a_guest_who_may_not_chat_types_no_name_and_a_member_has_only_their_own(world):
    muted, user = guest(), member()
    sanction(muted, Kind.CHAT_MUTE, timedelta(hours=1))
    for each in (muted, user):
        choose(each, room_name="Ayla", nickname="Merry Owl")
    assert (muted.room_name, user.room_name, user.nickname) == ("", "", "")


def test_a_typed_name_shows_in_a_private_room_and_not_once_it_is_listed_or_at_a_public_table(world):
    user, host = guest(), world.open_room()
    player = world.join(host, user)
    choose(user, nickname="Merry Owl", room_name="Quillon")
    request(player, "chat", text="Hello")
    seat = host.frame["seats"][1]
    assert (seat["name"], seat["guest"], request(host, "talk")["messages"][0]["name"]) == (
        "Quillon",
        True,
        "Quillon",
    )
    host.do(rooms.set_listed, True)
    assert "Quillon" not in json.dumps([host.frame, request(host, "talk")])
    player.leave()
    [player] = world.public_match([user])
    assert player.frame["seats"][player.seat.number]["name"] == "Merry Owl"


def test_no_page_or_record_of_a_shared_match_holds_a_typed_name(world, client):
    user = guest()
    past = finished([user, member()], kind="private")
    choose(user, nickname="Merry Owl", room_name="Quillon")
    Share.objects.create(seat=past.seats.get(user=user), shared_at=world.now)
    pages = [reverse(each, args=[past.pk]) for each in ("table_summary", "replay", "record")]
    for page in [*pages, reverse("profile", args=[user.pk])]:
        text = client.get(page).text
        assert ("Merry Owl" in text, "Quillon" in text) == (True, False), page


def test_a_guests_names_reserve_nothing_and_joining_keeps_only_the_face(world, client):
    holder, joiner = guest(), guest()
    past = finished([joiner])
    for each in (holder, joiner):
        assert choose(each, nickname="Merry Owl", room_name=DETAILS["username"]).status_code == 302
    client.force_login(joiner)
    client.post(reverse("account_signup"), DETAILS | {"password1": PASSWORD, "password2": PASSWORD})
    joiner.refresh_from_db()
    kept = (DETAILS["username"], "", "captain-teal", False)
    assert (joiner.shown_name, joiner.room_name, joiner.face, joiner.is_guest) == kept
    assert past.seats.values_list("name", "room_name", "face", "guest").get(user=joiner) == kept
