import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import call_command
from django.db import connection, connections, transaction

from economy import audit as auditing
from economy import guards
from economy.audit import audit
from economy.escrow import Claim, Escrow, hold, refund
from tests.economy.books import NOW, fund, member_with

pytestmark = pytest.mark.django_db

TABLE = Escrow("table:abc", "/tables/abc/")


@pytest.fixture
def player(claims):
    """A member with 900 chips, and 100 at a table beside a bot's."""
    user = member_with(1000)
    for who in (user.pk, None):
        hold(TABLE, who, 100, key=f"seat:{who}", now=NOW)
        claims.append(Claim(TABLE.name, who, 100))
    return user


@pytest.fixture
def tamper():
    """Run SQL behind the triggers' back, and undo it before the foreign keys are checked."""

    def run(*statements):
        connection.check_constraints()  # PostgreSQL alters no table that has checks pending
        guards.remove()
        with connection.cursor() as cursor:
            for statement in statements:
                cursor.execute(statement)

    with transaction.atomic():
        yield run
        transaction.set_rollback(True)


def test_sound_books_pass(player, capsys):
    call_command("audit", "--json")
    assert json.loads(capsys.readouterr().out) == {"ok": True, "transfers": 3, "problems": []}


DAMAGE = {
    "a balance raised": (
        "UPDATE economy_account SET balance = 901 WHERE kind = 'wallet'",
        "shows 901 chips, and its entries add up to 900",
    ),
    "the house's side edited": (
        "UPDATE economy_entry SET amount = -999 WHERE amount = -1000",
        "adds up to 1, not to zero",
    ),
    "one side deleted": ("DELETE FROM economy_entry WHERE amount = -1000", "adds up to 1000, not to zero"),
    "both sides edited": (
        "UPDATE economy_entry SET amount = amount * 2 WHERE ABS(amount) = 1000",
        "shows 900 chips, and its entries add up to 1900",
    ),
    "both sides deleted": ("DELETE FROM economy_entry WHERE ABS(amount) = 1000", "has no entries"),
    "a transfer deleted": ("DELETE FROM economy_transfer WHERE key = 'seat:None'", "has lost its transfer"),
    "an account deleted": ("DELETE FROM economy_account WHERE kind = 'wallet'", "or its account"),
    "history rewritten": (
        "UPDATE economy_entry SET balance = 7 WHERE amount = 1000",
        "shows 7 chips after entry",
    ),
    "an escrow drained": (
        "UPDATE economy_account SET balance = 0 WHERE kind = 'escrow'",
        "table:abc holds 0 chips, and 200 are claimed",
    ),
    "a trigger dropped": ("SELECT 1", "lost the trigger ledger_entry_no_update"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_planted_damage_is_named(player, tamper, damage):
    statement, complaint = DAMAGE[damage]
    tamper(statement)
    assert any(complaint in problem for problem in audit().problems)


def test_chips_that_nobody_claims_fail_the_command(player, claims, capsys):
    claims.pop()
    with pytest.raises(SystemExit, match="1"):
        call_command("audit", "--json")
    problems = ["Escrow table:abc holds 200 chips, and 100 are claimed"]
    assert json.loads(capsys.readouterr().out) == {"ok": False, "transfers": 3, "problems": problems}


def test_a_claim_on_an_escrow_that_never_opened_is_named(player, claims):
    claims.append(Claim("table:ghost", player.pk, 500))
    assert audit().problems == ["Escrow table:ghost holds 0 chips, and 500 are claimed"]


def test_a_stake_refunded_to_the_wrong_party_is_named_though_the_sum_is_right(player, claims):
    refund(TABLE, [(player.pk, 100)], key="stand", now=NOW)
    claims.pop()
    assert audit().problems == [
        f"Escrow table:abc is claimed for 100 chips by user {player.pk}, who put in 0"
    ]


def test_a_flood_of_problems_is_cut_short_and_counted(claims):
    claims += [Claim(f"table:{number}", None, 1) for number in range(auditing.MOST_OF_A_KIND + 5)]
    assert audit().problems[auditing.MOST_OF_A_KIND :] == ["5 more like the last"]


def stake_while_the_audit_runs(_user_id):
    def sit():
        hold(TABLE, None, 100, key="late", now=NOW)
        connections.close_all()

    with ThreadPoolExecutor(1) as other:
        other.submit(sit).result(timeout=10)
    return []


@pytest.mark.django_db(transaction=True)
def test_the_audit_sees_one_moment_and_holds_up_no_player(settings):
    fund(member_with(10), 10)
    settings.ESCROW_CLAIMS = [f"{__name__}.stake_while_the_audit_runs"]
    assert audit() == auditing.Audit(transfers=2, problems=[])
    settings.ESCROW_CLAIMS = []
    assert audit().transfers == 3
