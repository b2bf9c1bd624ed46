import pytest
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction

from economy import guards, ledger, wallets
from economy.ledger import KeyReused, LedgerError, Leg, NotEnoughChips
from economy.models import Account, Entry, Tier, Transfer
from tests.economy.books import NOW, member_with

pytestmark = pytest.mark.django_db


def spend(user, chips, key="k", kind=Transfer.Kind.PURCHASE):
    return ledger.transfer(kind, ledger.move(chips, ledger.wallet(user.pk), ledger.SHOP), key=key, now=NOW)


def test_a_retry_pays_once_even_when_the_wallet_could_not_pay_again():
    user = member_with(100)
    assert [spend(user, 100), spend(user, 100)] == [True, False]
    assert wallets.balance(user.pk) == 0


def test_a_key_cannot_be_used_for_a_different_transfer():
    user, other = member_with(100), member_with(100)
    spend(user, 10)
    for who, chips, kind in [
        (user, 11, "purchase"),
        (other, 10, "purchase"),
        (user, 10, "vip"),
        (user, 0, "vip"),
    ]:
        with pytest.raises(KeyReused):
            spend(who, chips, kind=kind)
    assert (wallets.balance(user.pk), wallets.balance(other.pk)) == (90, 100)


def test_an_overdraft_is_refused_with_both_amounts_and_leaves_the_key_free():
    user = member_with(1999)
    with pytest.raises(NotEnoughChips, match="takes 2,000 chips, and you have 1,999"):
        spend(user, 2000)
    assert spend(user, 1999)


@pytest.mark.parametrize(
    ("amounts", "key", "cause"),
    [
        ((-5, 4), "k", "add up to -1"),
        ((-0.5, 0.5), "k", "whole numbers"),
        ((-1, 1), "k" * 121, "at most 120"),
    ],
)
def test_a_malformed_transfer_is_refused_by_name(amounts, key, cause):
    legs = [Leg(ledger.BONUSES, amounts[0]), Leg(ledger.SHOP, amounts[1])]
    with pytest.raises(LedgerError, match=cause):
        ledger.transfer(Transfer.Kind.BONUS, legs, key=key, now=NOW)


def test_a_transfer_is_undone_with_the_callers_transaction():
    user = member_with(100)
    with transaction.atomic():
        spend(user, 40)
        transaction.set_rollback(True)
    assert wallets.balance(user.pk) == 100


def test_the_house_keeps_no_balance():
    member_with(100)
    assert Account.objects.get(name=ledger.BONUSES.name).balance is None


ENTRY = "INSERT INTO economy_entry (transfer_id, account_id, amount, balance, fee) VALUES "
SEAL = (
    "INSERT INTO economy_transfer (key, kind, at, day, link, note) "
    "VALUES ('raw', 'bonus', '2026-01-01 00:00', '2026-01-01', '', '')"
)
FORGERIES = {
    "edit an entry": ["UPDATE economy_entry SET amount = amount * 2"],
    "delete an entry": ["DELETE FROM economy_entry"],
    "edit a transfer": ["UPDATE economy_transfer SET note = 'x'"],
    "delete a transfer": ["DELETE FROM economy_transfer"],
    "set a balance": ["UPDATE economy_account SET balance = 101 WHERE id = {wallet}"],
    "set a negative balance": ["UPDATE economy_account SET balance = -1 WHERE id = {wallet}"],
    "give a wallet away": ["UPDATE economy_account SET user_id = {other} WHERE id = {wallet}"],
    "delete a wallet": ["DELETE FROM economy_account WHERE id = {wallet}"],
    "open a full account": [
        "INSERT INTO economy_account (name, kind, link, balance) VALUES ('e', 'escrow', '', 5)"
    ],
    "overdraw": [ENTRY + "('raw', {wallet}, -101, -1, 0), ('raw', {house}, 101, NULL, 0)", SEAL],
    "hide an overdraft": [ENTRY + "('raw', {wallet}, -101, 0, 0), ('raw', {house}, 101, NULL, 0)", SEAL],
    "skip the balance": [ENTRY + "('raw', {wallet}, -101, NULL, 0), ('raw', {house}, 101, NULL, 0)", SEAL],
    "seal unbalanced entries": [ENTRY + "('raw', {wallet}, 5, 105, 0), ('raw', {house}, -4, NULL, 0)", SEAL],
    "seal nothing": [SEAL],
    "leave entries unsealed": [ENTRY + "('raw', {wallet}, 5, 105, 0)"],
    "add to a sealed transfer": [ENTRY + "('{key}', {house}, 5, NULL, 0)"],
}  # fmt: skip


def run_by_hand(statements, user):
    names = {
        "wallet": user.wallet.pk,
        "house": Account.objects.get(name=ledger.SHOP.name).pk,
        "key": Transfer.objects.get().key,
        "other": member_with(0).pk,
    }
    with transaction.atomic(), connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement.format(**names))
        connection.check_constraints()  # as the commit would


@pytest.mark.parametrize("forgery", FORGERIES)
def test_the_database_itself_refuses(forgery):
    user = member_with(100)
    with pytest.raises(IntegrityError):
        run_by_hand(FORGERIES[forgery], user)
    assert (wallets.balance(user.pk), Entry.objects.count()) == (100, 2)


def test_the_database_takes_a_sound_transfer_and_moves_the_balance_itself():
    user = member_with(100)
    run_by_hand([ENTRY + "('raw', {wallet}, 5, 105, 0), ('raw', {house}, -5, NULL, 0)", SEAL], user)
    assert wallets.balance(user.pk) == 105


@pytest.mark.django_db(transaction=True)
def test_each_databases_way_round_a_delete_trigger_is_refused():
    user = member_with(100)
    statement = {
        "postgresql": "TRUNCATE economy_entry",
        "sqlite": "REPLACE INTO economy_entry (id, transfer_id, account_id, amount, balance, fee) "
        "SELECT id, 'raw', {house}, 1, NULL, 0 FROM economy_entry LIMIT 1",
    }[connection.vendor]
    with pytest.raises(IntegrityError, match="append-only"):
        run_by_hand([statement], user)


@pytest.mark.django_db(transaction=True)
def test_a_flushed_database_is_empty_guarded_and_has_its_tiers():
    member_with(100)
    call_command("flush", interactive=False)
    assert (Entry.objects.count(), guards.missing(), Tier.objects.count()) == (0, [], 4)


@pytest.mark.django_db(transaction=True)
def test_migrating_restores_a_lost_trigger_and_keeps_an_admins_terms():
    Tier.objects.filter(slug="rookie").update(stake=150)
    guards.remove()
    call_command("migrate", verbosity=0)
    assert (guards.missing(), Tier.objects.get(slug="rookie").stake) == ([], 150)
