"""What every page with the table's screen needs, whichever view serves it."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html_join, json_script
from django.utils.translation import gettext

from rules_engine.scoring import LABELS
from tables.choosing.words import CLOCK, OPTIONS, Wording

register = template.Library()

_IMPORT = re.compile(r'^import (?:[^";]+ from )?"(\.[^"]+)";', re.MULTILINE)


@register.simple_tag
def option_labels() -> str:
    labels = {name: _for_script(each) for name, each in OPTIONS.items()}
    return json_script({"options": labels, "clock": _for_script(CLOCK)}, "option-labels")


def _for_script(wording: Wording) -> dict[str, object]:
    return {"label": wording.label, "line": wording.line, "off": wording.off and _for_script(wording.off)}


@register.simple_tag
def score_labels() -> str:
    return json_script({name: gettext(label) for name, label in LABELS.items()}, "score-labels")


@register.simple_tag
def preload_imports(script: str) -> str:
    """Name all that a module imports, which a browser would otherwise find one round trip at a time."""
    links = ((static(name),) for name in _imported_by(script))
    return format_html_join("\n", '<link rel="modulepreload" href="{}">', links)


@cache
def _imported_by(script: str) -> list[str]:
    found = [script]
    for name in found:
        source = Path(str(finders.find(name))).read_text(encoding="utf-8")
        for relative in _IMPORT.findall(source):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
            if imported not in found:
                found.append(imported)
    return found[1:]
