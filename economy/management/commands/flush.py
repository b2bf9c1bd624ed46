"""Django's `flush`, which the triggers of the ledger and the staff log would otherwise refuse."""

from typing import Any

from django.core.management.commands import flush

from accounts.moderation import staff_log
from economy import guards


class Command(flush.Command):
    def handle(self, **options: Any) -> None:
        with guards.lifted(options["database"]), staff_log.GUARDS.lifted(options["database"]):
            super().handle(**options)
