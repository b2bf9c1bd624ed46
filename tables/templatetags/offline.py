"""What a tool's page needs in order to go on with no connection."""

from django import template
from django.templatetags.static import static
from django.utils.html import json_script

from tables.learn.offline import engine, pyodide, tools

register = template.Library()


@register.simple_tag
def offline_tools() -> str:
    files = {"pyodide": pyodide.url(), "engine": engine.url(), "tools": tools.url()}
    return json_script(files | {"worker": static("offline/worker.js")}, "offline-tools")
