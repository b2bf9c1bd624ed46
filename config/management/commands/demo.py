import json
import secrets
from argparse import ArgumentParser
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, transaction
from django.utils import timezone
from rich.console import Console
from rich.progress import Progress

from accounts.models import User
from config import data_folder
from config.ops.dashboard import summing
from config.ops.demo import club, daily, people, season
from tables.models import Status, Table
from tables.store import locks, outbox
from tournaments import demo as tournaments


class Command(BaseCommand):
    help = "Fill an empty site with made-up members, matches, league weeks, tournaments and a club."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print the four logins as one JSON object")

    def handle(self, *args: Any, **options: Any) -> None:
        console = Console(stderr=True)
        passwords = {name: secrets.token_hex(8) for name in people.ROLES}
        try:
            with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
                _fill({name: make_password(each) for name, each in passwords.items()}, progress)
        except DatabaseError as error:
            cause = str(error).partition("\n")[0]
            raise CommandError(f"The database refused, and nothing was added: {cause}") from error
        if options["json"]:
            shown = {name: {"login": name, "password": each} for name, each in passwords.items()}
            self.stdout.write(json.dumps(shown))
            return
        self.stdout.write("The site is filled. Its members are made up, and bots played their matches.\n\n")
        for name, password in passwords.items():
            self.stdout.write(f"  {name:<11}{password}")
        start = "Run `istaka play`, and sign" if settings.EMBEDDED else "Sign"
        self.stdout.write(f"\n{start} in at /accounts/login/ with one of these names and its password.")
        self.stdout.write("The passwords are shown only this once.")


def _fill(password_hashes: dict[str, str], progress: Progress) -> None:
    task = progress.add_task("Preparing the database", total=season.MATCHES + 1)
    call_command("migrate", interactive=False, verbosity=0)
    # SQLite has one writer, so on a running site this long transaction would stall the matches in play.
    would_stall = settings.EMBEDDED and Table.objects.filter(status=Status.PLAYING).exists()
    # All or nothing: half a demo would leave members, and so refuse the next attempt.
    with data_folder.held(settings.DATA_DIR) if would_stall else nullcontext(), transaction.atomic():
        locks.lock("demo")
        if User.objects.filter(is_guest=False).exists():
            elsewhere = (
                "Name an empty folder in ISTAKA_DATA_DIR." if settings.EMBEDDED else "Use an empty database."
            )
            raise CommandError(f"This site has members, and the demo fills only an empty one. {elsewhere}")
        now = timezone.now()
        logins = people.make_logins(password_hashes, now)
        members = people.make_members(logins["member"], now)
        progress.update(task, description="Playing two league weeks")
        season.play(members, now, lambda: progress.advance(task))
        progress.update(task, description="Playing the deals of the day")
        daily.fill(members, now)
        progress.update(task, description="Playing tournaments")
        for member in members:
            member.refresh_from_db()
        club.fill(members, logins["organiser"], now)
        tournaments.fill(members, logins["organiser"], now)
        outbox.deliver(now)
        summing.count_afresh(now)
