"""Walks every route as each kind of user, against the table in `permissions`."""

import copy
import re
from urllib.parse import urlsplit

import pytest
from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.core.cache import cache
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from accounts.clubs.links import link_to
from accounts.models import Invitation
from accounts.moderation.roles import Role, appoint
from accounts.moderation.sanctions import Kind
from accounts.reach.letters import ticket_for
from economy.catalogue import ITEMS
from economy.models import Account
from leagues.models import Group
from tables.models import Rewards, Table
from tests.accounts.moderation.staff import DAY, at_the_desk, sanction, signed_in
from tests.accounts.people import guest, member
from tests.site.permissions import EVERYBODY, WHO_MAY
from tests.site.specimens import add_specimens
from tests.support.clubs import make_club
from tests.tables.daily import days
from tests.tournaments.tiles.evening import Evening
from tournaments.models import Tournament

ROLES = {"moderator": Role.MODERATOR, "admin": Role.ADMIN}
# Without these the route answers 404 to everybody.
FORMS = {"club_decide": {"act": "uninvite"}, "tournament_rule": {"act": "announce"}}


def routes(patterns=None, path="", namespace=""):
    """Each route's key in the table, with its whole pattern."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        pattern = path + str(each.pattern)
        if isinstance(each, URLResolver):
            inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
            yield from routes(each.url_patterns, pattern, inner)
        else:
            yield (namespace + each.name if each.name else pattern), pattern


def enter(who):
    if who == "visitor":
        return Client()
    if who == "guest":
        return signed_in(guest())
    browser = at_the_desk(ROLES[who]) if who in ROLES else signed_in(member())
    if who == "organiser":
        appoint(browser.user, Role.ORGANISER)
    if not Authenticator.objects.filter(user=browser.user).exists():
        TOTP.activate(browser.user, generate_totp_secret())
    RecoveryCodes.activate(browser.user)
    return browser


class Addresses:
    """Fills a pattern with things that exist, so that a 404 is a refusal and not a missing row."""

    def __init__(self, world, who, browser):
        user = getattr(browser, "user", None) or member()
        other = add_specimens(world)
        Rewards.objects.get_or_create(pk=1)
        self.event = Tournament.objects.get()
        self.event.organisers.add(user if who == "organiser" else member(), other)
        Tournament.objects.update(tv_key="a" * 16)
        self.table = other.seats.get().table
        Table.objects.filter(pk=self.table.pk).update(kind="tournament")
        self.rows = {model: model.objects.order_by("pk").last() for model in admin.site._registry}
        self.room = world.open_room(user if who == "member" else member()).table
        invitation = Invitation.objects.create(
            sender=other, recipient=user, url="/", expires_at=world.now + DAY
        )
        item = next(iter(ITEMS.values()))
        self.club = make_club(user if who == "organiser" else None, other, access="open")
        shared = days.yesterdays_try(member())
        own = days.played(user, shared.deal)
        self.values = {
            "day": shared.deal.day,
            "try_id": own.pk,
            "line": shared.pk,
            "club_id": self.club.pk,
            "season_id": self.club.seasons.create(name="Winter", points=[3], begun_at=world.now).pk,
            "tv_key": "a" * 16,
            "token": link_to(self.club).token,
            "ticket": ticket_for(user.pk, "league"),
            "announcement_id": 1,
            **dict.fromkeys(["person_id", "user_id", "id"], other.pk),
            "table_id": self.table.pk,
            "code": self.room.code,
            "company": "gone",
            "invitation_id": invitation.pk,
            "sanction_id": sanction(user, Kind.WARNING, by=member(is_superuser=True)).pk,
            "slug": item.slug,
            "slot": item.slot,
            "request_id": 1,
            "key": "key",
            "preset": "101",
            "uidb36": "1",
            "name": "fund",
            "app_label": "accounts",
        }
        evening = Evening(world, 4, by=user if who == "organiser" else None)
        match, walk_in = evening.seat()[0].match, evening.row.walk_ins.first()
        real = {"pk": evening.pk, "match_id": match.pk, "card": match.code, "walk_in_id": walk_in.pk}
        self.special = {
            "daily_share": {"try_id": shared.pk},
            "daily_findings": {"line": own.pk},
            **{key: real | {"slip_id": 1} for key in WHO_MAY if key.startswith("tiles_")},
            "profile": {"pk": other.pk},
            "league_group": {"pk": Group.objects.get().pk},
            "sit": {"table_id": world.play_now().table_id},
            "room_invite": {"table_id": self.room.pk},
            "admin:economy_account_correct": {"pk": Account.objects.get(user=other).pk},
            "admin:view_on_site": {
                "content_type_id": ContentType.objects.get_for_model(Table).pk,
                "object_id": self.table.pk,
            },
        }

    def of(self, key, pattern):
        values = {"pk": self.event.pk, "object_id": self._row_in(pattern), **self.values}
        values |= self.special.get(key, {})
        if key == "room_find":
            return f"{reverse(key)}?code={self.room.code}"
        if key == pattern:
            return "/" + re.sub(r"<path:object_id>|\(.*", str(values["object_id"]), pattern)
        return reverse(key, kwargs={name: values[name] for name in re.findall(r"<(?:\w+:)?(\w+)>", pattern)})

    def _row_in(self, pattern):
        for model, row in self.rows.items():
            if row is not None and pattern.startswith(
                f"admin/{model._meta.app_label}/{model._meta.model_name}/"
            ):
                return row.pk
        return "nothing"


def is_let_in(browser, method, key, address):
    """Whatever the request does is undone, so that signing out or taking a break spoils no later one."""
    cookies = copy.deepcopy(browser.cookies)
    with transaction.atomic():
        response = getattr(browser, method)(address, FORMS.get(key))
        transaction.set_rollback(True)
    browser.cookies = cookies
    cache.clear()
    doors = (reverse("account_login"), reverse("account_signup"))
    return (
        response.status_code not in (403, 404, 405)
        and urlsplit(response.get("Location", "")).path not in doors
    )


def test_the_table_has_every_route_and_no_other():
    assert set(dict(routes())) ^ set(WHO_MAY) == set(), "Say in tests/site/permissions.py who may use it."


@pytest.mark.slow
@pytest.mark.parametrize("who", sorted(EVERYBODY))
def test_each_route_is_open_to_just_those_whom_the_table_names(world, who):
    browser = enter(who)
    addresses = Addresses(world, who, browser)
    wrong = {}
    for key, pattern in routes():
        if key in WHO_MAY:
            address = addresses.of(key, pattern)
            is_open = any(is_let_in(browser, method, key, address) for method in ("get", "post"))
            if is_open != (who in WHO_MAY[key]):
                wrong[key] = "open" if is_open else "shut"
    assert not wrong, wrong
