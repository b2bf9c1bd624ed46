import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from rules_engine import MAX_RECORD_BYTES, Unreadable, Verdict, read_record, verify


def verify_file(path: Path) -> Verdict:
    try:
        with path.open("rb") as file:
            # One byte past the limit is enough to refuse a file, however large it is.
            return verify(read_record(file.read(MAX_RECORD_BYTES + 1)))
    except OSError as error:
        return Verdict(
            error=Unreadable("no_file", "The file cannot be read: %(cause)s.", cause=error.strerror)
        )
    except Unreadable as error:
        return Verdict(error=error)


def describe(verdict: Verdict) -> str:
    if verdict.ok:
        deal = "the deal is proven" if verdict.deal_proven else "the record has no proof of its deal"
        return f"ok: totals {', '.join(map(str, verdict.totals or ()))}; {deal}"
    places = {"hand": verdict.hand, "move": verdict.move}
    place = ", ".join(f"{name} {number}" for name, number in places.items() if number is not None)
    return f"FAILED{place and ' at '}{place}: {verdict.error}"


class Command(BaseCommand):
    help = (
        "Replay match records, checking every move, every total and, if present, the deal. "
        "Exits 1 unless all hold. Hands and moves are counted from 0."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", metavar="FILE", nargs="+", type=Path, help="a match record")
        parser.add_argument(
            "--json", action="store_true", help="print a JSON list, one verdict for each file"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        verdicts = []
        for path in map(Path, options["files"]):
            verdicts.append(verify_file(path))
            if not options["json"]:
                name = str(path) if str(path).isprintable() else ascii(str(path))
                self.stdout.write(f"{name}: {describe(verdicts[-1])}")
        if options["json"]:
            self.stdout.write(json.dumps([verdict.to_dict() for verdict in verdicts]))
        if not all(verdict.ok for verdict in verdicts):
            raise SystemExit(1)
