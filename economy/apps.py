"""Readies the ledger's triggers and the standard terms whenever the database is migrated."""

from collections.abc import Sequence
from typing import Any

from django.apps import AppConfig
from django.db import connections
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate, pre_migrate
from django.utils.translation import gettext_lazy as _

from economy import guards


class EconomyConfig(AppConfig):
    name = "economy"
    verbose_name = _("Chips")

    def ready(self) -> None:
        pre_migrate.connect(_make_way, sender=self)
        post_migrate.connect(_open_the_books, sender=self)


def _alters_the_books(plan: Sequence[tuple[Migration, bool]]) -> bool:
    return any(migration.app_label == EconomyConfig.name for migration, _backwards in plan)


def _make_way(using: str, plan: Sequence[tuple[Migration, bool]], **_signal: Any) -> None:
    # SQLite cannot rebuild a table that another table's trigger names.
    if connections[using].vendor == "sqlite" and _alters_the_books(plan):
        guards.remove(using)


def _open_the_books(using: str, plan: Sequence[tuple[Migration, bool]] | None = None, **_signal: Any) -> None:
    from economy import ledger, terms

    # `flush` sends no plan. `migrate` may have been told to stop short of today's tables.
    if plan is not None:
        executor = MigrationExecutor(connections[using])
        if _alters_the_books(executor.migration_plan(executor.loader.graph.leaf_nodes())):
            return
    guards.install(using)
    ledger.open_accounts(ledger.HOUSE, using)
    terms.seed(using)
