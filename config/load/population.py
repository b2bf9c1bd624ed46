"""Fills a throw-away site with signed-in members, seated at matches in play. It runs inside that site."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import count, islice
from random import Random
from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.utils import timezone
from django.utils.crypto import get_random_string

from accounts.models import User
from config.load.head_start import Script, write_script
from config.load.plan import LoadError, Party, Plan
from economy import ledger
from economy.models import Tier, Transfer
from rules_engine import PRESETS
from tables import kinds
from tables.careers.ratings import rating_of
from tables.daily import deals
from tables.models import Control, Layout, Seat, Table
from tables.models.daily import DailyDeal
from tables.models.seat import SEATS
from tables.models.table import new_table_id
from tables.play import clocks, stakes
from tables.running.evenings import new_evening
from tables.store.live import LiveTable

CHIPS = 100_000
SCRIPTS_A_GAME = 3
# A closed game has no reserve, so its turns run out soonest.
IDLE_GAME = "classic"
# Its multiples spread the tables evenly through their matches, so a short run ends its due share.
GOLDEN = (5**0.5 - 1) / 2

Member = tuple[User, str]


def populate(fields: dict[str, Any]) -> list[Party]:
    """The tables take the games in turn, and one in three of each game is staked.

    In an evening two tables in three are running ones, which take their own games in turn.
    """
    plan, now = Plan(**fields), timezone.now()
    if User.objects.exists():
        raise LoadError("A load test needs an empty site.")
    random, turns = Random(plan.seed), {kinds.PUBLIC: count(), kinds.RUNNING: count()}
    scripts: dict[str, Script] = {}
    parties, offset = [], random.random()
    with transaction.atomic():
        members = make_members(plan.sockets, now)
        rookie = Tier.objects.get(slug=Tier.Slug.ROOKIE)
        for number in range(plan.tables + plan.idle_tables):
            idle = number >= plan.tables
            policy = kinds.RUNNING if plan.evening and not idle and number % 3 else kinds.PUBLIC
            presets = [name for name, game in PRESETS.items() if game.runs or not policy.is_running]
            lap, game = divmod(next(turns[policy]), len(presets))
            preset, options = IDLE_GAME if idle else presets[game], {"hands": 1} if policy.is_running else {}
            name = f"{plan.seed} {preset} {lap // 3 % SCRIPTS_A_GAME}{' alone' * policy.is_running}"
            if name not in scripts:
                scripts[name] = write_script(preset, name, now, **options)
            terms = public_terms(policy, rookie if (lap + game) % 3 == 0 else None)
            if plan.bots and not idle:
                terms = {"kind": kinds.COMPUTER.name, "bot_level": plan.bots}
            script = scripts[name]
            place = script.place(plan.stage, (offset + number * GOLDEN) % 1)
            table = script.start(place, now, **terms)
            party = list(islice(members, SEATS if table.policy.is_timed else 1))
            seat_members(table, [user for user, _cookie in party], now)
            cookies = [cookie for _user, cookie in party]
            if table.policy.is_timed:
                # The player to move connects last, so that no clock runs while the others arrive.
                cookies.append(cookies.pop(script.states[place].turn or 0))
            parties.append(Party(table.pk, cookies, idle, [] if plan.bots else script.moves_from(place)))
    # A new site spends its first minutes choosing these, and one in use does so once a day. None is played.
    DailyDeal.objects.bulk_create(
        DailyDeal(day=day, preset=preset, bot_seed=0, par=0, hard_moves=[])
        for day, preset in deals.missing(now)
    )
    analyze()
    # So that the idle tables' deadlines are spread over the time that seating takes.
    random.shuffle(parties)
    return parties


def public_terms(policy: kinds.Policy, tier: Tier | None) -> dict[str, object]:
    terms: dict[str, object] = {"kind": policy.name, "company": new_table_id() if policy.is_running else ""}
    return terms | {"tier": tier.slug, "stake": policy.share_of(tier.stake)} if tier else terms


def analyze() -> None:
    """A database that had grown to this size would have its statistics."""
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def make_members(count: int, now: datetime, name: str = "Player", hashed: str = "") -> Iterator[Member]:
    """They have a session. Nobody can sign in as them, unless they are given a `hashed` password."""
    alike = {
        "password": hashed or make_password(None),
        "date_of_birth": date(1990, 1, 1),
        "terms_accepted_at": now,
    }
    users = User.objects.bulk_create(User(username=f"{name} {number}", **alike) for number in range(count))
    grants = [ledger.Grant(user.pk, CHIPS, f"welcome:{user.pk}") for user in users]
    ledger.grant_each(Transfer.Kind.WELCOME, ledger.BONUSES, grants, now)
    sessions = Session.objects.bulk_create(_session(user, now) for user in users)
    return zip(users, (f"{settings.SESSION_COOKIE_NAME}={each.pk}" for each in sessions), strict=True)


def _session(user: User, now: datetime) -> Session:
    data = {
        SESSION_KEY: str(user.pk),
        BACKEND_SESSION_KEY: settings.AUTHENTICATION_BACKENDS[0],
        HASH_SESSION_KEY: user.get_session_auth_hash(),
    }
    return Session(get_random_string(32).lower(), SessionStore().encode(data), now + timedelta(days=7))


def seat_members(table: Table, users: list[User], now: datetime) -> None:
    """The seats are excused, as after an outage: the clock starts when the player to move connects."""
    shared = {"table": table, "spare": clocks.spare_for_match(table)}
    own = {
        "engaged": table.policy.is_timed,
        "excused": True,
        "rating": rating_of(users[0].pk, table.game.family),
        "fee_percent": stakes.fee_percent(None, now) if table.stake else 0,
    }
    people = [Seat(number=n, user=user, name=user.username, **shared, **own) for n, user in enumerate(users)]
    bots = [Seat(number=n, name=f"Bot {n}", control=Control.BOT, **shared) for n in range(len(users), SEATS)]
    for seat in people + bots if table.policy.is_running else ():
        seat.evening = new_evening()
    live = LiveTable(table, Seat.objects.bulk_create(people + bots), now)
    Layout.objects.bulk_create(Layout(seat=seat) for seat in people)
    for seat in people:
        stakes.take(live, seat)
