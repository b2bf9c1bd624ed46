"""Tiles drawn on an ordinary page, each with its name for a screen reader."""

from collections.abc import Iterable

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from rules_engine.tiles import Tile, in_words

register = template.Library()


@register.simple_tag
def tile(face: Tile, okey: str = "") -> SafeString:
    name, look = in_words(face).render(gettext), "tile"
    if face == okey:
        name, look = gettext("okey (%(tile)s)") % {"tile": name}, "tile okey"
    return format_html('<span class="{}" data-tile="{}" role="img" aria-label="{}"></span>', look, face, name)


@register.simple_tag
def tiles(group: Iterable[Tile], okey: str = "") -> SafeString:
    drawn = format_html_join("", "{}", ((tile(face, okey),) for face in group))
    return format_html('<span class="tiles">{}</span>', drawn)
