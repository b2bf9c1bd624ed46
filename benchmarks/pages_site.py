"""What `benchmarks.pages` runs inside each of its sites: filling it in bulk SQL, and reading its pages.

Everything grows with the members but the reader's own history, which is the same at any size.
"""

import json
import sys
import time
from types import SimpleNamespace

from allauth.account.internal.flows.login import record_authentication
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from accounts.moderation.roles import Role, appoint
from benchmarks.filling import insert, insert_members
from config.ops.dashboard import presence, summing
from economy import ledger
from economy.audit import audit
from economy.models import Account, Entry, Transfer
from leagues.calendar import WEEK, monday_of
from leagues.divisions import GROUP_SIZE, Division
from leagues.models import Group, Membership, Result, Week
from tables.models import Seat, Table
from tables.models.careers import Career, Rated

READER = 1
READERS_TRANSFERS = 100
READERS_MATCHES = 40
# One member in this many is online, and sits at a live table.
ONLINE = 25
WITH_A_PAST = 100


def fill(members: int) -> dict[str, int]:
    if User.objects.exists():
        raise SystemExit("This needs an empty site.")
    with transaction.atomic(), connection.cursor() as cursor:
        # No triggers and no foreign key checks. The audit below stands in for them.
        cursor.execute("SET LOCAL session_replication_role = replica")
        _members(members)
        _ledger(members)
        _matches(members)
        _leagues(members)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
    if problems := audit().problems or Entry.objects.count() != 10 * members:
        raise SystemExit(f"The ledger is not as it was meant to be: {problems}")
    return {"reader": READER, "group": Membership.objects.filter(user=READER).latest("week").group_id}


def fill_for_an_admin(members: int) -> dict[str, float]:
    """Only the members grow. They have joined over 40 days, and the first few have chips and hands."""
    joined = "now() - interval '1 day' * mod(n, 40)"
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")
        insert_members(1, members, id="n", date_joined=joined, last_seen=joined)
        _ledger(WITH_A_PAST)
        _matches(WITH_A_PAST)
        Table.objects.update(kind="running")
        cursor.execute("ANALYZE")
    appoint(User.objects.get(pk=READER), Role.ADMIN)
    started = time.perf_counter()
    presence.count_heads(timezone.now())
    summing.count_afresh(timezone.now())
    return {"reader": READER, "summing": time.perf_counter() - started}


def read_pages(made: dict[str, int]) -> None:
    """For each path on standard input, print the time and the queries that it took."""
    client = Client(headers={"host": "localhost"})
    client.force_login(reader := User.objects.get(pk=made["reader"]))
    if reader.is_staff:
        TOTP.activate(reader, generate_totp_secret())
        record_authentication(SimpleNamespace(session=(session := client.session)), reader, "mfa")
        session.save()
    for line in sys.stdin:
        path = line.strip().format_map(made)
        with CaptureQueriesContext(connection) as queries:
            started = time.perf_counter()
            status = client.get(path).status_code
            seconds = time.perf_counter() - started
        if status != 200:
            raise SystemExit(f"{path} answered {status}.")
        print(json.dumps({"ms": 1000 * seconds, "queries": len(queries)}), flush=True)


def _scattered(below: int, of: str = "n") -> str:
    return f"mod({of}::bigint * 7919, {below})"


def _members(count: int) -> None:
    # Ahead of the clock, so that they stay online however long this takes.
    seen = f"now() + interval '1 day' * CASE WHEN mod(n, {ONLINE}) = 0 THEN 1 ELSE -1 END"
    insert_members(1, count, id="n", last_seen=seen)
    insert(
        Career,
        f"generate_series(1, {count}) n, unnest(ARRAY['okey', '101']) family",
        user_id="n",
        family="family",
        sp=f"1 + {_scattered(count, '(n - 1)')}",
        mu=25,
        sigma=4,
        rating=f"800 + {_scattered(997, '(n - 1)')}",
        matches=f"{READERS_MATCHES} - {_scattered(READERS_MATCHES, '(n - 1)')}",
        wins=f"1 + {_scattered(13, '(n - 1)')}",
        hands=300,
    )


def _ledger(members: int) -> None:
    """Five bonuses a member, each of two entries."""
    transfers, house = 5 * members, Account.objects.get(name=ledger.BONUSES.name).pk
    first = Account.objects.latest("pk").pk
    is_readers = f"mod(n, {transfers // READERS_TRANSFERS}) = 0"
    owner = f"CASE WHEN {is_readers} THEN {READER} ELSE 2 + mod(n, {members - 1}) END"
    bonuses = f"(SELECT n, {owner} AS owner FROM generate_series(1, {transfers}) n) bonus"
    at = f"now() - interval '1 second' * ({transfers} - n)"
    insert(Transfer, bonuses, key="'bonus:' || n", kind="'bonus'", at=at, day=f"({at})::date")
    insert(
        Entry,
        f"{bonuses}, unnest(ARRAY[-1, 1]) sign ORDER BY n",
        transfer_id="'bonus:' || n",
        account_id=f"CASE WHEN sign > 0 THEN {first} + owner ELSE {house} END",
        amount="200 * sign",
        balance="CASE WHEN sign > 0 THEN 200 * row_number() OVER (PARTITION BY owner, sign ORDER BY n) END",
    )
    insert(
        Account,
        f"{bonuses} GROUP BY owner",
        id=f"{first} + owner",
        name="'wallet:' || owner",
        kind="'wallet'",
        user_id="owner",
        balance="200 * count(*)",
    )


def _matches(members: int) -> None:
    """Two finished matches a member, and live tables for those online, a few of them still waiting."""
    finished, live = members // 2, members // ONLINE // 4
    tables = f"generate_series(1, {finished + live}) n"
    at = f"now() - interval '1 second' * ({finished + live} - n)"
    unfinished = f"CASE WHEN n > {finished + 5} THEN 'playing' ELSE 'waiting' END"
    status = f"CASE WHEN n > {finished} THEN {unfinished} ELSE 'finished' END"
    insert(
        Table,
        tables,
        id="'t' || n",
        kind="'public'",
        status=status,
        preset="'classic'",
        rules="""'{"preset": "classic"}'""",
        created_at=at,
        started_at=at,
        ended_at=f"CASE WHEN n <= {finished} THEN {at} END",
    )
    is_readers = f"seat = 0 AND n <= {finished} AND mod(n, {finished // READERS_MATCHES}) = 0"
    user = f"CASE WHEN {is_readers} THEN {READER} ELSE 2 + mod(4 * n + seat, {members - 1}) END"
    insert(
        Seat,
        f"{tables}, generate_series(0, 3) seat WHERE seat < 3 OR {status} <> 'waiting' ORDER BY n",
        table_id="'t' || n",
        number="seat",
        user_id=user,
        name=f"'member' || {user}",
        engaged=f"n > {finished}",
        place=f"CASE WHEN n <= {finished} THEN seat + 1 END",
        total=10,
        sp=10,
        rating_change=5,
    )
    insert(
        Rated,
        "tables_seat s JOIN tables_table t ON t.id = s.table_id AND t.status = 'finished' "
        "JOIN tables_career c ON c.user_id = s.user_id AND c.family = 'okey'",
        career_id="c.id",
        table_id="t.id",
        at="t.ended_at",
        rating=f"1000 + {_scattered(97, 's.id')}",
    )


def _leagues(members: int) -> None:
    """Everybody is in a group this week, and was in one last week."""
    groups, monday = -(-members // GROUP_SIZE), monday_of(timezone.now())
    for past, stage in enumerate((Week.Stage.OPEN, Week.Stage.CLOSED)):
        week = Week.objects.create(monday=monday - past * WEEK, stage=stage)
        place = {"week_id": f"date '{week.monday}'", "family": "'okey'"}
        insert(
            Group,
            f"generate_series(1, {groups}) n",
            id=f"{past * groups} + n",
            division=int(min(Division)),
            number="n",
            size=GROUP_SIZE,
            is_settled=bool(past),
            **place,
        )
        rank = f"1 + (n - 1) / {groups}"
        insert(
            Membership,
            f"generate_series(1, {members}) n",
            user_id="n",
            group_id=f"{past * groups} + 1 + mod(n - 1, {groups})",
            sp=f"400 - 10 * ({rank})",
            matches=2,
            reached_at="now()",
            **place,
            **({"rank": rank, "next_division": int(min(Division))} if past else {}),
        )
    insert(
        Result,
        "tables_seat s JOIN tables_table t ON t.id = s.table_id AND t.status = 'finished'",
        user_id="s.user_id",
        family="'okey'",
        week_id=f"date '{monday}'",
        table_id="t.id",
        ended_at="t.ended_at",
        place="s.place",
        sp="s.sp",
        is_scored=True,
    )
