"""`istaka audit`."""

import json
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.core.management.base import BaseCommand
from django.db import DatabaseError
from django.utils import timezone

from accounts.plumbing.providers import ask_each
from economy.audit import Audit, audit


class Command(BaseCommand):
    help = "Recompute the ledger, and match each escrow to its claims. Exit 0 only if all of it holds."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print one JSON object and nothing else")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            result = audit()
        except DatabaseError as fault:
            cause = str(fault).partition("\n")[0]
            result = Audit(0, [f"The ledger cannot be read ({cause}). Has `istaka migrate` been run?"])
        if options["json"]:
            report = {"ok": result.ok, "transfers": result.transfers, "problems": result.problems}
            self.stdout.write(json.dumps(report))
        else:
            verdict = "The books balance" if result.ok else "The audit failed"
            self.stdout.write("\n".join([*result.problems, f"{verdict}. Transfers: {result.transfers:,}."]))
        # A database that takes no writes can still be audited.
        with suppress(DatabaseError):
            ask_each("ON_AUDIT", result, timezone.now())
        if not result.ok:
            raise SystemExit(1)
