"""Stores a small database of this version, for every later one to migrate: `python -m tests.stored`.

Run it once for each release. A stored file is never made again or edited.
"""

import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from config.cli import version
from config.load import inside
from config.local.sites import EmbeddedSite

target = Path(__file__).with_name(f"{version()}.sql")
if target.exists():
    sys.exit(f"{target} exists, and stands for databases that are in use.")
with tempfile.TemporaryDirectory() as folder:
    site = EmbeddedSite(Path(folder))
    inside.call(site, "tests.stored.match.begin", None)
    with closing(sqlite3.connect(Path(folder, "data", "istaka.sqlite3"))) as database:
        target.write_text("".join(f"{line}\n" for line in database.iterdump()), encoding="utf-8")
print(f"Wrote {target}")
