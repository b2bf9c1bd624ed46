"""What the service worker keeps, found by following the pages to all that they load."""

import hashlib
import posixpath
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation

from tables.learn.offline import engine, pages, pyodide, tools

# An import, a worker's script or a style sheet's url().
_RELATIVE = re.compile(r"""["(]([\w./-]+\.(?:js|css|svg|png))[")]""")
_finding = Lock()


class Contents(NamedTuple):
    """`name` changes with anything that is kept. The others give each static file's size by its address."""

    name: str
    fallback: dict[str, int]
    table: dict[str, int]


def contents() -> Contents:
    # It takes a second, and a process that has just started is asked by every page at once.
    with _finding:
        return _contents()


@cache
def _contents() -> Contents:
    fallbacks, tables = [], []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            fallbacks.append(pages.fallback())
            tables += [pages.table(), pages.sheet(), pages.rack()]
    # The pages name the versions of the static files, the engine, the tools and Pyodide.
    digest = hashlib.sha256("".join(fallbacks + tables).encode())
    for catalogue in sorted(file for path in settings.LOCALE_PATHS for file in Path(path).rglob("*.mo")):
        digest.update(catalogue.read_bytes())
    return Contents(digest.hexdigest()[:12], _loaded_by(fallbacks), _loaded_by(tables))


def description() -> dict[str, Any]:
    """The service worker's `RELEASE`: see static/offline/offline.d.ts."""
    found = contents()
    installed = pyodide.is_installed()
    return {
        "name": found.name,
        "languages": [language for language, _name in settings.LANGUAGES],
        "icon": static("offline/icon-192.png"),
        "isEditable": settings.DEBUG,
        "pages": {
            "home": reverse("offline"),
            "fallback": reverse("offline_fallback"),
            "table": reverse("offline_table"),
            "catalogue": reverse("javascript-catalog"),
        },
        "tools": {
            prefix + reverse(tool): reverse(kept)
            for tool, kept in (("score_sheet", "offline_sheet"), ("rack_checker", "offline_rack"))
            for prefix in ("", *(f"/{code}" for code, _name in settings.LANGUAGES))
        },
        "fallback": found.fallback,
        "table": found.table | {each.url(): len(each.archive()) for each in (engine, tools)},
        "pyodide": {
            pyodide.url() + name: (pyodide.folder() / name).stat().st_size if installed else 0
            for name in pyodide.FILES
        },
    }


def _source(name: str) -> Path | None:
    path = finders.find(name)
    return Path(path) if path else None


def _loaded_by(documents: Iterable[str]) -> dict[str, int]:
    prefix = static("offline").removesuffix("offline")
    names = re.findall(rf'(?:href|src)="{re.escape(prefix)}([^"]+)"', "".join(documents))
    sizes: dict[str, int] = {}
    for name in names:
        if prefix + name in sizes or name.startswith("..") or (path := _source(name)) is None:
            continue
        sizes[prefix + name] = path.stat().st_size
        if path.suffix in (".js", ".css"):
            relatives = _RELATIVE.findall(path.read_text(encoding="utf-8"))
            names += [posixpath.normpath(posixpath.join(posixpath.dirname(name), each)) for each in relatives]
    return sizes
