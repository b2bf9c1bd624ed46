from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import Error as DatabaseFault
from django.utils import timezone

from config.models import Milestone
from config.ops.backup.command import first_line
from config.ops.launch.checklist import BACKUP


class Command(BaseCommand):
    help = "Tell the launch checklist that a backup has just been made by other means, such as pg_dump."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            Milestone.note(BACKUP, timezone.now())
        except DatabaseFault as error:
            raise CommandError(f"The launch checklist could not be told: {first_line(error)}.") from error
