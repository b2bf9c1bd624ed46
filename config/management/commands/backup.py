import os
import stat
import sys
import tempfile
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import Error as DatabaseFault

from config.ops.backup.archive import BackupError
from config.ops.backup.command import first_line
from config.ops.backup.dumping import dump


class Command(BaseCommand):
    help = "Write everything that the site stores to one file. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="such as istaka.jsonl.gz, or - for standard output")
        parser.add_argument("--replace", action="store_true", help="overwrite the file if it exists")

    def handle(self, *args: Any, file: str, replace: bool, **options: Any) -> None:
        try:
            if file != "-":
                rows = self.save(Path(file).expanduser(), replace=replace)
                self.stdout.write(f"Wrote {rows:,} rows to {file}. It holds secrets: keep it private.")
            elif sys.stdout.isatty():
                raise CommandError("A backup is not for a terminal. Name a file, or redirect the output.")
            else:
                # The shell has made the file, most likely for everybody to read.
                if stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode):
                    with suppress(PermissionError):
                        os.fchmod(sys.stdout.fileno(), 0o600)
                dump(sys.stdout.buffer)
                sys.stdout.flush()
        except BackupError as error:
            raise CommandError(error) from error
        except DatabaseFault as error:
            raise CommandError(f"Cannot read the database: {first_line(error)}.") from error
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        if os.environ.get("ISTAKA_NOTE_BACKUP") != "false":
            try:
                call_command("note_backup")
            except CommandError as error:
                self.stderr.write(f"The backup is whole. {error}")

    def save(self, target: Path, *, replace: bool) -> int:
        """The file appears whole or not at all, and only its owner can read it."""
        if target.exists() and not target.is_file():
            raise CommandError(f"{target} is not a file. Name one, such as istaka.jsonl.gz.")
        if target.exists() and not replace:
            raise CommandError(f"{target} exists. Name another file, or add --replace.")
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".istaka-") as scratch:
            draft = Path(scratch, target.name)
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                rows = dump(file)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        return rows
