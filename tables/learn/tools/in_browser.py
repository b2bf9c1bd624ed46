"""The tools with no site behind them. A browser's Python runs their own forms and templates, and Django."""

from collections.abc import Callable
from pathlib import Path
from urllib.parse import parse_qsl

from django.apps import apps
from django.conf import settings
from django.template.loader import render_to_string

from tables.learn.tools.rack_form import RackForm
from tables.learn.tools.scorekeeping import Desk

# No other page can be reached from here.
urlpatterns: list[object] = []


def start(language: str) -> Callable[[str, str], str]:
    """For a Python whose working folder holds what `tables.learn.offline.tools` packs."""
    libraries = {name: f"tables.templatetags.{name}" for name in ("guides", "tiles")}
    settings.configure(
        LANGUAGE_CODE=language,
        LOCALE_PATHS=sorted(Path.cwd().glob("*locale")),
        ROOT_URLCONF=__name__,
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "DIRS": [Path.cwd() / "templates"],
                "OPTIONS": {"libraries": libraries},
            }
        ],
    )
    apps.populate([])
    return _answer


def _answer(tool: str, query: str) -> str:
    """What that tool's view would send to its script."""
    data = dict(parse_qsl(query, keep_blank_values=True))
    if tool == "sheet":
        return render_to_string("tables/tools/sheet_form.html", {"desk": Desk(data)})
    return render_to_string("tables/tools/rack_answer.html", {"form": RackForm(data)})
