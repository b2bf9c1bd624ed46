"""Django's `flush`, which the ledger's triggers would otherwise refuse."""

from typing import Any

from django.core.management.commands import flush

from economy import guards


class Command(flush.Command):
    def handle(self, **options: Any) -> None:
        with guards.lifted(options["database"]):
            super().handle(**options)
