"""Runs on an empty site's database: fills it as the demo does, and lists a page of every kind."""

import random
from io import StringIO
from types import SimpleNamespace
from unittest import mock

from django.contrib import admin
from django.core.management import call_command
from django.test import Client
from django.urls import NoReverseMatch, reverse
from django.utils import timezone

from accounts.clubs import announcements, entry, organising
from accounts.clubs.links import link_to
from accounts.models import Club, User
from accounts.moderation import appeals, queue
from accounts.moderation.sanctions import Kind as Sanction
from accounts.reach.letters import ticket_for
from accounts.social.friends import befriend
from config.models import Enquiry
from config.ops.demo import season
from economy.models import Account
from leagues.models import Group
from rules_engine import Rules
from tables.choosing import saved
from tables.choosing.choice import Choice
from tables.daily import tries
from tables.lobby import rooms
from tables.models import Rewards, Status, Table
from tables.models.daily import DailyDeal
from tests.accounts.moderation.staff import DAY, report, signed_in
from tests.site.permissions import WHO_MAY
from tests.support.clubs import make_club
from tests.tables.fairplay.histories import feeding, note_matches
from tests.tournaments.tiles.evening import Evening
from tournaments.models import Tournament
from tournaments.tiles import links, results

READERS = ("visitor", "member", "organiser", "admin")


def fill():
    random.seed(0)
    week = (season.Round("classic", 1, "rookie"),)
    # Nobody is on the running site yet, so the demo may stall it.
    with mock.patch.multiple(season, LAST_WEEK=week, THIS_WEEK=week), mock.patch("config.data_folder.held"):
        call_command("demo", stdout=StringIO())
    add_cases()


def add_cases():
    now, (member, moderator, organiser) = timezone.now(), map(_user, ("member", "moderator", "organiser"))
    filed = report(member, subject=f"table:{_match().pk}")
    queue.settle(moderator, filed.pk, queue.Verdict(True, "", Sanction.WARNING, DAY, "Rude"), now)
    appeals.appeal(filed.sanctions.get(), "I was not", now)
    report(organiser)
    Enquiry.objects.create(user=member, language="en", text="Hello", sent_at=now)
    Rewards.objects.get_or_create(pk=1)
    note_matches(organiser, moderator, range(6), feeding(10, 10))
    rooms.create(organiser, Rules.from_dict({"preset": "101", "rising": True}), now, listed=True)
    befriend(member, organiser, now)
    befriend(organiser, member, now)
    club = make_club(organiser, member, name="The tour's club", description="Fridays at eight.")
    announcements.announce(club, organiser, "Tea at five", now)
    entry.join(club, moderator, now)
    organising.ask(moderator, "A cup", now)
    saved.save(member, "Friday", Choice(Rules("51"), 45), now)
    rooms.create(member, Rules.from_dict({"preset": "101"}), now)
    evening = Evening(SimpleNamespace(now=now), 10, by=organiser, name="The tour's evening").play()
    results.send(evening.pk, evening.seat()[0].match.pk, [-101, 1010, 202, 0], now)
    evening.do(links.ask, evening.row.walk_ins.first().pk, member.username)


def pages():
    """For each reader, their session and the pages that are new to them. Django's own forms count once."""
    seen, tour, named = set(), {}, _named_addresses()
    for reader in READERS:
        browser = Client() if reader == "visitor" else signed_in(_user(reader))
        addresses = []
        for address in [*_plain_addresses(reader), *named[reader]]:
            if address in seen and address != "/":
                continue
            answer = browser.get(address, headers={"host": "localhost"})
            if answer.status_code == 405:
                seen.add(address)
            if answer.status_code != 200 or b"<html" not in answer.content[:400]:
                continue
            kind = address
            if address.startswith("/admin/") and hasattr(answer, "template_name"):
                kind = answer.resolve_template(answer.template_name).template.name
            if kind not in seen or address == "/":
                addresses.append(address)
            seen |= {kind, address}
        missed = set(named[reader]) - seen
        assert not missed, f"These show {reader} no page: {missed}"
        session = browser.cookies.get("sessionid") if reader != "visitor" else None
        tour[reader] = {"session": session and session.value, "addresses": addresses}
    return tour


def _user(name):
    return User.objects.get(username=name)


def _match():
    return Table.objects.filter(kind="public", status=Status.FINISHED, seats__user=_user("member")).first()


def _plain_addresses(reader):
    """Every route that takes no argument, so that a new page joins the tour by itself."""
    for name in (name for name, who in WHO_MAY.items() if reader in who):
        try:
            yield reverse(name)
        except NoReverseMatch:
            continue


def _named_addresses():
    def at(name, *values):
        return reverse(name, args=values)

    member, match, room = _user("member"), _match().pk, Table.objects.get(kind="private")
    played, coming = (Tournament.objects.get(name=name).pk for name in ("Founders' Cup", "Club Fifty-One"))
    club = Club.objects.get(name="The tour's club")
    demo_club = Club.objects.get(name="Demo Okey Club")
    past, running = demo_club.seasons.order_by("pk")
    evening = Tournament.objects.get(name="The tour's evening")
    real_table = evening.matches.get(round=2, number=1)
    tried = member.daily_tries.filter(deal__preset="101").earliest("begun_at")
    unplayed = DailyDeal.objects.get(day=tried.deal.day + DAY, preset="101")
    rows = {model._meta: model.objects.order_by("pk").last() for model in admin.site._registry}
    changes = {f"admin:{meta.app_label}_{meta.model_name}_change": row for meta, row in rows.items()}
    return {
        "visitor": [
            at("guide", "101"),
            at("daily_share", tried.pk),
            at("daily_deal", tried.deal.day, "classic"),
            at("rule_set_link") + "?preset=101-teams&feed_penalty=on&set_name=Friday",
            *(at("lesson", preset) for preset in ("classic", "101")),
            at("profile", member.pk),
            at("unsubscribe", ticket_for(member.pk, "table")),
            at("room", room.code),
            at("club_link", link_to(club).token),
            at("sit", Table.objects.get(kind="open_room").pk),
            at("table_summary", match),
            at("tournament", played),
            *(at("tournament_tv", pk) for pk in (played, evening.pk)),
            *(at(name, demo_club.pk) for name in ("club", "club_seasons")),
            at("season", past.pk),
            at("tournament", evening.pk),
            at("tiles_card", real_table.code),
        ],
        "member": [
            *(at(name, match) for name in ("fair", "replay")),
            *(at(name, room.pk) for name in ("table", "room_invite")),
            *(at(name, club.pk) for name in ("club", "club_report")),
            tried.deal.get_absolute_url(),
            tries.begin(member, unplayed, timezone.now()).get_absolute_url(),
            at("league_group", Group.objects.last().pk),
            at("play_with", _user("organiser").pk),
            at("report_player", _user("organiser").pk),
            at("tournament", coming),
            at("tiles_link", evening.pk),
        ],
        "organiser": [
            *(at(name, evening.pk) for name in ("tiles_desk", "tiles_players", "tiles_print")),
            at("tiles_result", evening.pk, real_table.pk),
            at("tiles_player", evening.pk, evening.walk_ins.last().pk),
            *(at(name, coming) for name in ("tournament_desk", "tournament_invitations")),
            *(at(name, club.pk) for name in ("club_members", "club_share", "club_edit", "club_announce")),
            at("tournament_desk", demo_club.events.get(stage="registration").pk),
            at("season_edit", running.pk),
            at("club_poster", link_to(club).token),
        ],
        "admin": [
            *(at(name, row.pk) for name, row in changes.items() if row and "admin" in WHO_MAY.get(name, ())),
            at("admin:economy_account_correct", Account.objects.get(user=member).pk),
        ],
    }
