"""The pages that a browser keeps. They are drawn with no request, so they can hold nothing personal."""

from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from rules_engine import PRESETS
from tables import kinds
from tables.choosing.forms import ComputerForm
from tables.learn import solo
from tables.learn.offline import engine, pyodide
from tables.learn.tools.rack_form import RackForm
from tables.learn.tools.scorekeeping import Desk


def set_up_context() -> dict[str, Any]:
    return {"form": ComputerForm({}), "titles": {name: _(game.title) for name, game in PRESETS.items()}}


def fallback() -> str:
    """What any address shows when the site cannot be reached."""
    return render_to_string("tables/offline/fallback.html", set_up_context() | {"wish": "check"})


def sheet() -> str:
    return render_to_string("tables/tools/sheet.html", {"desk": Desk({}), "is_kept": True})


def rack() -> str:
    return render_to_string("tables/tools/rack.html", {"form": RackForm({}), "is_kept": True})


def table() -> str:
    config = {
        "policy": kinds.COMPUTER.for_browser(),
        "lobby": reverse("offline"),
        "rules": reverse("rules"),
        "games": {
            name: {"title": _(game.title), "guide": reverse("guide", args=[name])}
            for name, game in PRESETS.items()
        },
        "names": solo.names(),
        "pace": solo.pace_ms(),
        "pyodide": pyodide.url(),
        "engine": engine.url(),
        "words": engine.words(),
    }
    return render_to_string("tables/offline/table.html", {"title": _("Offline"), "config": config})
