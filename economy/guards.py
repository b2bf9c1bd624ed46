"""The triggers by which the database itself keeps the books.

A transfer's entries are written first and its own row last. That row is refused unless the entries add
up to zero, no entry may follow it, and the deferred foreign key refuses a commit without it. So SQLite,
which has no deferred triggers, refuses unbalanced books just as PostgreSQL does.

The triggers are installed after `migrate` rather than by a migration, because SQLite alters a table by
building it anew, which loses its triggers without a word.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import DEFAULT_DB_ALIAS, connections, transaction


@dataclass(frozen=True, slots=True)
class Trigger:
    name: str
    event: str
    table: str
    refusal: str = ""
    when: str = "TRUE"
    action: str = ""
    """The statement to run, for a trigger that refuses nothing."""

    def for_sqlite(self) -> list[str]:
        action = self.action or f"SELECT RAISE(ABORT, '{self.refusal}')"
        # IS DISTINCT FROM came with SQLite 3.39, and Django supports older ones.
        when = self.when.replace("IS DISTINCT FROM", "IS NOT")
        return [f"CREATE TRIGGER {self.name} {self.event} ON {self.table} WHEN {when} BEGIN {action}; END"]

    def for_postgresql(self) -> list[str]:
        action = self.action or f"RAISE integrity_constraint_violation USING MESSAGE = '{self.refusal}'"
        each = "STATEMENT" if self.event.endswith("TRUNCATE") else "ROW"
        return [
            f"CREATE OR REPLACE FUNCTION {self.name}() RETURNS trigger LANGUAGE plpgsql AS "
            f"$$ BEGIN IF {self.when} THEN {action}; END IF; RETURN NEW; END $$",
            f"CREATE TRIGGER {self.name} {self.event} ON {self.table} "
            f"FOR EACH {each} EXECUTE FUNCTION {self.name}()",
        ]


_FINAL = "The ledger is append-only"

_TRIGGERS = (
    Trigger("ledger_entry_no_update", "BEFORE UPDATE", "economy_entry", _FINAL),
    Trigger("ledger_entry_no_delete", "BEFORE DELETE", "economy_entry", _FINAL),
    Trigger("ledger_transfer_no_update", "BEFORE UPDATE", "economy_transfer", _FINAL),
    Trigger("ledger_transfer_no_delete", "BEFORE DELETE", "economy_transfer", _FINAL),
    Trigger(
        "ledger_entry_before_seal",
        "BEFORE INSERT",
        "economy_entry",
        _FINAL,
        # The second test stops SQLite's REPLACE, which deletes a row without firing its triggers.
        "EXISTS (SELECT 1 FROM economy_transfer WHERE key = NEW.transfer_id)"
        " OR EXISTS (SELECT 1 FROM economy_entry WHERE id = NEW.id)",
    ),
    Trigger(
        "ledger_transfer_once",
        "BEFORE INSERT",
        "economy_transfer",
        _FINAL,
        "EXISTS (SELECT 1 FROM economy_transfer WHERE key = NEW.key)",
    ),
    Trigger(
        "ledger_transfer_balances",
        "BEFORE INSERT",
        "economy_transfer",
        "The entries of a transfer must add up to zero",
        "(SELECT SUM(amount) FROM economy_entry WHERE transfer_id = NEW.key) IS DISTINCT FROM 0",
    ),
    Trigger(
        "ledger_entry_follows_on",
        "BEFORE INSERT",
        "economy_entry",
        "An entry must follow on from the balance of its account",
        "NEW.balance IS DISTINCT FROM"
        " (SELECT balance + NEW.amount FROM economy_account WHERE id = NEW.account_id)",
    ),
    Trigger(
        "ledger_entry_posts",
        "AFTER INSERT",
        "economy_entry",
        when="NEW.balance IS NOT NULL",
        action="UPDATE economy_account SET balance = balance + NEW.amount WHERE id = NEW.account_id",
    ),
    Trigger(
        "ledger_account_opens_empty",
        "BEFORE INSERT",
        "economy_account",
        "An account opens empty",
        "NEW.balance <> 0 OR EXISTS (SELECT 1 FROM economy_account WHERE id = NEW.id)",
    ),
    Trigger(
        "ledger_account_follows_entries",
        "BEFORE UPDATE",
        "economy_account",
        "An account changes only by an entry",
        "NEW.name <> OLD.name OR NEW.kind <> OLD.kind OR NEW.user_id IS DISTINCT FROM OLD.user_id"
        " OR NEW.balance <> COALESCE("
        "(SELECT balance FROM economy_entry WHERE account_id = OLD.id ORDER BY id DESC LIMIT 1), 0)",
    ),
)
_NO_TRUNCATE = Trigger("ledger_entry_no_truncate", "BEFORE TRUNCATE", "economy_entry", _FINAL)


def _is_sqlite(using: str) -> bool:
    return connections[using].vendor == "sqlite"


def _triggers(using: str) -> tuple[Trigger, ...]:
    return _TRIGGERS if _is_sqlite(using) else (*_TRIGGERS, _NO_TRUNCATE)


def missing(using: str = DEFAULT_DB_ALIAS) -> list[Trigger]:
    """The triggers that are absent or switched off."""
    with connections[using].cursor() as cursor:
        if _is_sqlite(using):
            cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        else:
            cursor.execute("SELECT tgname FROM pg_trigger WHERE tgenabled IN ('O', 'A')")
        present = {name for (name,) in cursor.fetchall()}
    return [trigger for trigger in _triggers(using) if trigger.name not in present]


def _drop(trigger: Trigger, using: str) -> str:
    return f"DROP TRIGGER IF EXISTS {trigger.name}" + ("" if _is_sqlite(using) else f" ON {trigger.table}")


def install(using: str = DEFAULT_DB_ALIAS) -> None:
    """Create the triggers that are missing. To change one, give it a new name and a migration."""
    with transaction.atomic(using), connections[using].cursor() as cursor:
        for trigger in missing(using):
            cursor.execute(_drop(trigger, using))
            for statement in trigger.for_sqlite() if _is_sqlite(using) else trigger.for_postgresql():
                cursor.execute(statement)


def remove(using: str = DEFAULT_DB_ALIAS) -> None:
    with transaction.atomic(using), connections[using].cursor() as cursor:
        for trigger in _triggers(using):
            cursor.execute(_drop(trigger, using))


@contextmanager
def lifted(using: str = DEFAULT_DB_ALIAS) -> Iterator[None]:
    """Go without the triggers, to empty a database or to load a whole one."""
    remove(using)
    try:
        yield
    finally:
        install(using)
