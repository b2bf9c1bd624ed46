import os
import subprocess
import sys
from argparse import ArgumentParser
from io import BufferedReader
from pathlib import Path
from typing import Any, cast

from django.conf import settings
from django.core.management import CommandError

from config import data_folder
from config.local.processes import neutral_environment
from config.ops.backup.command import RestoringCommand


class Command(RestoringCommand):
    help = "Copy a stopped embedded site into the PostgreSQL of DATABASE_URL, and audit its ledger."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help="the embedded site's data folder, which is kept")
        super().add_arguments(parser)

    def handle(self, *args: Any, folder: Path, replace: bool, new_key: bool, **options: Any) -> None:
        folder = folder.expanduser().absolute()
        if settings.EMBEDDED:
            raise CommandError("Set DATABASE_URL and REDIS_URL to the services that the site moves to.")
        if not (folder / "istaka.sqlite3").is_file():
            raise CommandError(f"{folder} is no data folder: it has no istaka.sqlite3.")
        # Settings are read once, so the embedded side needs a process of its own.
        embedded = neutral_environment() | {"ISTAKA_DATA_DIR": str(folder), "ISTAKA_NOTE_BACKUP": "false"}
        if not (folder / "secret-key").exists():
            embedded["SECRET_KEY"] = os.environ["SECRET_KEY"]
        backup = [sys.executable, "-P", "-m", "config", "backup", "-"]
        with (
            data_folder.held(folder),
            subprocess.Popen(backup, env=embedded, stdout=subprocess.PIPE) as source,
        ):
            stream = cast(BufferedReader, source.stdout)
            try:
                if not stream.peek(1):
                    raise CommandError(f"The site in {folder} could not be read. Nothing was changed.")
                self.restore(stream, replace=replace, new_key=new_key)
            finally:
                source.kill()
