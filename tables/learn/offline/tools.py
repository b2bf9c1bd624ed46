"""The score sheet and the rack checker as a browser gets them: their own files, and Django to run them."""

from collections.abc import Iterator
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any, cast

import django
from django.conf import settings
from django.urls import reverse

import tables
from tables.learn.offline.engine import digest_of, zipped

_OWN = (
    *("__init__.py", "timing.py", "choosing/*.py", "templatetags/*.py"),
    *("learn/__init__.py", "learn/guides/*.py", "learn/tools/*.py"),
)
_TEMPLATES = ("partials/field.html", "tables/choosing/*.html", "tables/tools/*.html")
# What forms and templates import: little of `contrib`, no database's driver and no command.
_OF_DJANGO = (
    *("*.py", "apps/*.py", "dispatch/*.py", "http/*.py", "middleware/*.py", "templatetags/*.py"),
    *("conf/*.py", "conf/locale/*.py", "contrib/*.py", "contrib/humanize/**/*.py"),
    *(
        "core/*.py",
        "core/cache/**/*.py",
        "core/checks/**/*.py",
        "core/files/**/*.py",
        "core/serializers/*.py",
    ),
    *(
        "db/*.py",
        "db/backends/*.py",
        "db/backends/base/*.py",
        "db/models/**/*.py",
        "forms/*.py",
        "forms/templates/**/*.html",
    ),
    *("template/**/*.py", "urls/*.py", "utils/**/*.py"),
)
_DJANGOS_OWN = ("asgiref", "sqlparse")


def _under(name: str, folder: Path, *patterns: str) -> Iterator[tuple[str, bytes]]:
    for path in sorted({path for pattern in patterns for path in folder.glob(pattern)}):
        yield f"{name}/{path.relative_to(folder).as_posix()}", path.read_bytes()


def _files() -> Iterator[tuple[str, bytes]]:
    templates = Path(cast(Any, settings.TEMPLATES)[0]["DIRS"][0])
    locales = [
        f"conf/locale/{code}/**/*.{kind}" for code, _name in settings.LANGUAGES for kind in ("py", "mo")
    ]
    yield from _under("tables", Path(tables.__path__[0]), *_OWN)
    yield from _under("templates", templates, *_TEMPLATES)
    for folder in map(Path, settings.LOCALE_PATHS):
        yield from _under(folder.name, folder, "*/LC_MESSAGES/django.mo")
    yield from _under("django", Path(django.__path__[0]), *_OF_DJANGO, *locales)
    for library in ("django", *_DJANGOS_OWN):
        for file in distribution(library).files or ():
            if file.name.startswith("LICENSE") and file.parts[0].endswith(".dist-info"):
                yield f"{library}/{file.name}", file.read_binary()
            elif file.parts[0] in _DJANGOS_OWN and file.suffix == ".py":
                yield file.as_posix(), file.read_binary()


@cache
def archive() -> bytes:
    return zipped(dict(_files()))


@cache
def digest() -> str:
    return digest_of(archive())


def url() -> str:
    return f"{reverse('offline_tools')}?digest={digest()}"
