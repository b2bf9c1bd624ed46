"""Walks every page, message, download and payout against a member who is banned, blocked, renamed or deleted.

The routes come from the URLconf, so a new page is covered as soon as it shows the member whom `Site` sets up.
"""

import copy
import io
import json
import re
import zipfile
from contextlib import contextmanager
from datetime import timedelta
from importlib import import_module
from itertools import product

import pytest
from django.apps import apps
from django.core.cache import cache
from django.db import transaction
from django.urls import reverse

from accounts import notices
from accounts.clubs import announcements, entry
from accounts.membership.erasure import erase
from accounts.membership.export import data_of
from accounts.models import User
from accounts.moderation import sanctioning
from accounts.moderation.roles import Role, appoint
from accounts.moderation.sanctions import Kind
from accounts.social import friends, invitations
from economy.models import Entry
from leagues import rollover
from leagues.models import Group
from tables.models import Table
from tests.accounts.moderation.staff import at_the_desk, sanction, signed_in, told
from tests.accounts.people import member
from tests.economy.books import member_with
from tests.leagues import season
from tests.site.permissions import EVERYBODY, WHO_MAY
from tests.site.test_permissions import routes
from tests.support.clubs import make_club
from tests.tables.careers.results import played
from tests.tables.daily.days import yesterdays_try
from tests.tables.review.matches import finished
from tests.tables.talk.talking import request
from tests.tournaments.hall import Event
from tests.tournaments.tiles.evening import Evening
from tournaments.desk import rulings
from tournaments.entry import entering, partners
from tournaments.models import Invitation, PartnerRequest, Stage, Tournament
from tournaments.running import scheduling
from tournaments.tiles import links

pytestmark = pytest.mark.slow

NAME, NEW_NAME, ADDRESS = "Quillon", "Vortigern", "zarathul@example.com"

# A block ends contact. It hides no public record, and the blocker must be able to take it back.
SHOW_THE_BLOCKED = {
    *("profile", "leaderboards", "leagues", "league_group", "report_player"),
    *("room", "table", "table_summary", "record", "replay", "replay_hand", "review"),
    *("tournaments", "tournament", "tournament_standings", "tournament_desk", "tournament_invitations"),
    *("tiles_player", "tournament_tv", "tournament_tv_link", "season", "season_download"),
    *("friends", "blocks", "download_data", "standing", "club_members"),
}
# The walk must meet the member here at least, or it would pass by finding nothing.
SHOW_THE_MEMBER = SHOW_THE_BLOCKED - {"table", "replay_hand"} | {"lobby", "messages", "room_invite", "talk"}
SHOW_THE_MEMBER |= {"club", "clubs"}
SHOW_THE_MEMBER |= {"daily_deal", "daily_share", "daily_replay", "daily_record"}
PATTERNS = dict(routes())
# For parameters that name nothing of the member's. Any other is tried with 1.
FILLERS = {"preset": "101", "slug": "none", "slot": "frame", "key": "key", "uidb36": "1"}
FILLERS["card"] = "00000000-0000-0000-0000-000000000000"


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    cache.clear()


def text_of(response):
    content = response.getvalue()
    if zipfile.is_zipfile(io.BytesIO(content)):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            content = b"".join(map(archive.read, archive.namelist()))
    return content.decode(errors="replace")


def ask(browser, method, address, data=None):
    """What a request shows, with the message that it leaves for the next page."""
    cookies = copy.deepcopy(browser.cookies)
    response = getattr(browser, method)(address, data)
    browser.cookies = cookies
    left = getattr(response.wsgi_request, "_messages", [])
    return " ".join([text_of(response), *map(str, left)])


def addresses(**values):
    """Each route outside the admin, once for each of the values that its parameters can take.

    Values under `leagues/pk` are for the `pk` of addresses that begin with `leagues/`.
    """
    for key, pattern in routes():
        if key != pattern and not key.startswith("admin:"):
            names = re.findall(r"<(?:\w+:)?(\w+)>", pattern)
            section = pattern.partition("/")[0]
            choices = [values.get(f"{section}/{name}") or values.get(name) for name in names]
            choices = [each or [FILLERS.get(name, 1)] for name, each in zip(names, choices, strict=True)]
            for chosen in product(*choices):
                yield key, reverse(key, kwargs=dict(zip(names, chosen, strict=True)))


class Site:
    """One member, who has been everywhere, with a friend and with somebody whom they have asked to be one."""

    def __init__(self, world):
        self.world, now = world, world.now
        self.member = them = member_with(1000, NAME, email=ADDRESS, date_joined=season.START - season.WEEK)
        self.friend, self.asked = friend, asked = member_with(1000), member_with(1000)
        User.objects.update(terms_accepted_at=season.START - 2 * season.WEEK)
        for asker, other in [(them, friend), (friend, them), (them, asked)]:
            friends.befriend(asker, other, now)
        blocker, self.invited = member(), member()
        friends.befriend(them, self.invited, now)
        friends.befriend(self.invited, them, now)
        friends.block(blocker, them, now)

        match = finished([them, friend], kind="public")
        played([them, friend])
        tried = yesterdays_try(friend, them)
        for week in (-1, 0):
            season.play({them: 1, friend: 2}, season.at(0, week))
            rollover.roll_over(now)
        Table.objects.filter(rules={}).update(rules={"preset": "classic"})

        over = Event(world)
        for user in (them, friend):
            over.players.append(user)
            over.do(entering.register, user)
        over.start(6).finish()
        coming, invited = Event(world, "classic-teams"), Event(world, by_invitation=True)
        appoint(them, Role.ORGANISER)
        appoint(friend, Role.ORGANISER)
        for event in (coming, invited):
            for user in (them, friend):
                event.do(scheduling.add_organiser, event.organiser, user.username)
        coming.rule(rulings.announce, by=them)
        coming.do(partners.ask, them, asked.username)
        Invitation.objects.create(tournament_id=invited.pk, user=them)
        evening = Evening(world, 4, by=friend)
        walk_in = evening.row.walk_ins.first().pk
        evening.do(links.ask, walk_in, NAME)
        evening.do(links.agree, walk_in, by=them)

        club = make_club(them, friend)
        announcements.announce(club, them, "Tea at five", now)
        entry.invite(club, them, asked, now)
        asked_at = make_club(friend)
        entry.join(asked_at, them, now)
        winter = make_club(access="open").seasons.create(name="Winter", points=[3], begun_at=now)
        Tournament.objects.filter(pk=over.pk).update(season=winter, tv_key="a" * 16)

        self.host = world.open_room(friend)
        visitor = world.join(self.host, them)
        request(visitor, "chat", text="Hello")
        visitor.leave()
        room = world.open_room(them).table
        invitations.invite(them, self.invited, reverse("room", args=[room.code]), world.now)

        self.readers = list(map(signed_in, (friend, asked, blocker, self.invited)))
        self.values = {
            "day": [tried.deal.day],
            "try_id": [tried.pk],
            "line": [tried.pk],
            "pk": [them.pk, friend.pk],
            "tournaments/pk": [over.pk, coming.pk, invited.pk, evening.pk],
            "season_id": [winter.pk],
            "tv_key": ["a" * 16],
            "walk_in_id": [walk_in],
            "club_id": [club.pk, asked_at.pk],
            "leagues/pk": ids(Group),
            "table_id": [match.pk, self.host.table_id, room.pk],
            "code": [room.code, self.host.table.code],
            "request_id": ids(PartnerRequest),
            **{name: [them.pk] for name in ("person_id", "user_id")},
        }

    def walk(self):
        """Each (reader, method, route, address) that names the member. What is about them is posted to."""
        friend, asked, blocker, invited = self.readers
        for key, address in addresses(**self.values):
            is_about_them = re.search("<int:(person|user|request)_id>", PATTERNS[key])
            is_own = "<" not in PATTERNS[key] and WHO_MAY.get(key) != EVERYBODY
            readers = (
                [friend, asked, blocker]
                if is_own or is_about_them or key in ("tournament", "clubs")
                else [friend]
            )
            for reader, method in product(readers, ("get", "post") if is_about_them else ("get",)):
                if NAME in self.read(place := (reader, method, key, address)):
                    yield place
        # An invitation is in the corner of every page, so one page stands for all.
        yield from ((invited, "get", key, reverse(key)) for key in ("lobby", "download_data"))
        yield friend, "frames", "talk", "the friend's socket"

    def read(self, place):
        reader, method, _key, address = place
        with undone():
            if method == "frames":
                return json.dumps([self.host.frame, request(self.host, "talk")])
            return ask(reader, method, address)


def ids(model):
    return list(model.objects.values_list("pk", flat=True))


def tables_that_hold(*words):
    rows = {model._meta.label: str(list(model._base_manager.values())).lower() for model in apps.get_models()}
    return [label for label, text in rows.items() if any(word.lower() in text for word in words)]


def rename(user):
    form = {"username": NEW_NAME, "is_active": "on", "groups": list(user.groups.values_list("pk", flat=True))}
    assert (
        at_the_desk(None).post(reverse("admin:accounts_user_change", args=[user.pk]), form).status_code == 302
    )


def test_no_page_message_or_download_names_a_member_who_is_gone(world):
    site = Site(world)
    them, places = site.member, list(site.walk())
    link = f'href="{reverse("profile", args=[them.pk])}'

    def showing(*words, among=places):
        texts = {place: site.read(place) for place in among}
        return {place[2:] for place, text in texts.items() if any(word in text for word in words)}

    everywhere = {place[2:] for place in places}
    found = {"never met": SHOW_THE_MEMBER - {key for key, _address in everywhere}}
    with undone():
        rename(them)
        found["renamed"] = showing(NAME) | set(tables_that_hold(NAME))
        found["renamed, and lost"] = everywhere - showing(NEW_NAME)
    with undone():
        erase(them.pk, world.now)
        found["deleted"] = showing(NAME, ADDRESS, link) | set(tables_that_hold(NAME, ADDRESS))
    with undone():
        ban = sanction(User.objects.get(pk=them.pk), Kind.BAN, by=member(is_superuser=True))
        found["banned"] = showing(NAME, link)
        sanctioning.lift(member(is_superuser=True), ban, "A mistake", world.now)
        records = [
            place for place in places if place[2] in ("profile", "record", "league_group", "leaderboards")
        ]
        found["let back, and lost"] = {place[2:] for place in records} - showing(NAME, among=records)
    with undone():
        for user in (site.friend, site.asked, site.invited):
            friends.block(user, them, world.now)
        private = [place for place in places if place[1] != "post" and place[2] not in SHOW_THE_BLOCKED]
        found["blocked"] = showing(NAME, among=private)
    wrong = [f"{state}: {each}" for state, where in found.items() for each in where]
    assert not wrong, "\n".join(sorted(wrong))


def test_no_form_lets_a_blocked_or_banned_member_reach_another(world):
    them, friend, stranger = member_with(1000, NAME), member(), member()
    appoint(them, Role.ORGANISER)
    for asker, other in [(them, friend), (friend, them)]:
        friends.befriend(asker, other, world.now)
    event = Event(world, "classic-teams")
    event.do(scheduling.add_organiser, event.organiser, NAME)
    room, sender, club = world.open_room(them), signed_in(them), make_club(them, friend)
    readers = (friend, stranger)

    def inbox_of(user):
        return str(data_of(user, world.now))

    def reaching(routes=None):
        reached = set()
        for user in readers:
            form = {"name": user.username, "friend": user.pk, "text": "Hello"}
            before = inbox_of(user).count(NAME)
            values = {"pk": [event.pk], "table_id": [room.table_id], "person_id": [user.pk]}
            values["club_id"] = [club.pk]
            for key, address in addresses(**values):
                if key in routes if routes is not None else "<" in PATTERNS[key]:
                    with undone():
                        ask(sender, "post", address, form)
                        if inbox_of(user).count(NAME) > before:
                            reached.add(key)
        return reached

    ways = reaching()
    assert ways >= {"befriend", "room_invite", "tournament_ask", "club_invite", "club_announce"}
    with undone():
        for user in readers:
            friends.block(user, them, world.now)
        assert reaching(ways) == set()
    sanction(them, Kind.BAN)
    assert reaching(ways) == set()


def test_nothing_is_paid_to_a_member_who_is_shut_out_or_deleted(world):
    them = member_with(100, NAME, terms_accepted_at=season.START)
    browser = signed_in(them)
    season.play({them: 1}, season.at(0), sp=90)
    event = Event(world, fee=100)
    event.players.append(them)
    event.do(entering.register, them)
    event.start(7).decide_round()
    event.next_round()
    event.decide_round()
    assert event.row.stage == Stage.PLAYING
    earlier, start = ids(Entry), world.now

    def payouts(change, pressed):
        world.traveller.move_to(start)
        with undone():
            change()
            event.next_round()
            rollover.roll_over(season.AFTER)
            gains = Entry.objects.filter(account__user=them, amount__gt=0).exclude(pk__in=earlier)
            paid = set(gains.values_list("transfer__kind", flat=True))
            for key, address in pressed:
                with undone():
                    before = gains.count()
                    ask(browser, "post", address)
                    paid |= {key} if gains.count() > before else set()
        return paid

    forms = [(key, address) for key, address in addresses() if "<" not in PATTERNS[key]]
    usual = payouts(lambda: None, forms)
    assert usual >= {"payout", "league", "claim_bonus"}
    paying = [form for form in forms if form[0] in usual]
    for change in (
        lambda: sanction(User.objects.get(pk=them.pk), Kind.BAN),
        lambda: sanction(User.objects.get(pk=them.pk), Kind.SUSPENSION, timedelta(days=30)),
        lambda: erase(them.pk, world.now),
    ):
        assert payouts(change, paying) == set()


def test_an_upgrade_mends_the_names_that_were_left_on_seats_and_in_messages(world):
    renamed, banned, staying = people = [member(), member(), member()]
    match = finished(people)
    for each in people:
        notices.send(staying.pk, "%(name)s", {"name": each.username}, key=str(each.pk), now=world.now)
    User.objects.filter(pk=renamed.pk).update(username=NEW_NAME)
    User.objects.filter(pk=banned.pk).update(is_banned=True)
    import_module("tables.migrations.0005_names_on_seats").bring_names_up_to_date(apps, None)
    import_module("accounts.migrations.0007_names_in_messages").drop_names_of_the_gone(apps, None)
    assert [seat.name for seat in match.seats.all()] == [NEW_NAME, "—", staying.username, "Ayşe"]
    assert told(staying) == ["—", "—", staying.username]
