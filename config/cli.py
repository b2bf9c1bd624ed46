"""The `istaka` command: Django's management commands, under the product's name."""

import gc
import os
import secrets
import sys
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from config import data_folder
from config.local.processes import SITE_VARIABLES

# These leave the data folder alone, so they work on a read-only machine and leave nothing behind.
WITHOUT_DATA = frozenset({"help", "loadtest", "simulate", "verify", "version"})


def main() -> None:
    arguments = sys.argv[1:]
    program = "manage.py" if Path(sys.argv[0]).name == "manage.py" else "istaka"
    # Not setdefault: a value left in the shell by another project must not redirect this command.
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    if arguments in (["version"], ["--version"]):
        print(f"istaka {version()}")
        return
    if arguments[:1] == ["loadtest"]:
        forget_the_site()
    # At the usual 700, a fifth of a start goes on collecting among imports. A web process later sets its own.
    gc.set_threshold(20_000)
    try:
        refuse_pytables()
        if uses_data(arguments):
            data_folder.create(data_folder.path())
        else:
            os.environ["SECRET_KEY"] = os.environ.get("SECRET_KEY") or secrets.token_urlsafe(50)
            os.environ["ALLOWED_HOSTS"] = os.environ.get("ALLOWED_HOSTS") or "localhost"
        # Django would hide a fault in the settings behind "Unknown command".
        settings.INSTALLED_APPS  # noqa: B018
        execute_from_command_line([program, *arguments])
    except ImproperlyConfigured as error:
        sys.exit(f"{program}: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def forget_the_site() -> None:
    """Drop whatever names a database or a site, libpq's own variables included."""
    for name in [name for name in os.environ if name.startswith((*SITE_VARIABLES, "PG"))]:
        del os.environ[name]


def uses_data(arguments: list[str]) -> bool:
    return bool(arguments) and arguments[0] not in WITHOUT_DATA and not {"-h", "--help"} & set(arguments)


def version() -> str:
    try:
        return metadata.version("istaka")
    except metadata.PackageNotFoundError:
        return "(from a checkout)"


def refuse_pytables() -> None:
    """PyTables is imported as `tables` too, and pip lets one overwrite the other without a word."""
    spec = find_spec("tables")
    if spec and spec.origin and Path(spec.origin).with_name("leaf.py").exists():
        raise ImproperlyConfigured(
            "PyTables is installed here, and it has the same import name as Istaka's `tables`. "
            "Install Istaka into an environment of its own, for example with pipx."
        )
