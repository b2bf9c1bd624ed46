"""The folder that holds the embedded site's database and secret key, and the prepared static files."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock, Timeout
from platformdirs import user_data_path


def path() -> Path:
    chosen = os.environ.get("ISTAKA_DATA_DIR")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("istaka", appauthor=False)


def create(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error.strerror) from error
    if not os.access(folder, os.W_OK):
        raise _unusable(folder, "it is read-only")


@contextmanager
def held(folder: Path) -> Iterator[None]:
    """Keep any other `play`, `restore` or `move_to_postgres` off this folder's site."""
    try:
        lock = FileLock(folder / "play.lock", timeout=0).acquire()
    except Timeout:
        raise ImproperlyConfigured(
            f"Istaka is already running on the data in {folder}. "
            "Stop it first, or name another folder in ISTAKA_DATA_DIR."
        ) from None
    with lock:
        yield


def secret_key(folder: Path) -> str:
    """The site's key, made on first use. Processes that start together all get the same one."""
    create(folder)
    file = folder / "secret-key"
    if not file.exists():
        with tempfile.TemporaryDirectory(dir=file.parent) as scratch:
            draft = Path(scratch, file.name)
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_urlsafe(50), encoding="ascii")
            _place_unless_present(draft, file)
    key = file.read_text(encoding="utf-8-sig").strip()
    if not key:
        raise ImproperlyConfigured(f"{file} is empty. Delete it to get a new key, which signs everybody out.")
    return key


def _place_unless_present(draft: Path, file: Path) -> None:
    try:
        with suppress(FileExistsError):
            file.hardlink_to(draft)
    except OSError:  # FAT and some network drives have no hard links.
        draft.replace(file)


def _unusable(folder: Path, cause: str | None) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot use {folder} as the data folder: {cause}. Name another in ISTAKA_DATA_DIR."
    )
