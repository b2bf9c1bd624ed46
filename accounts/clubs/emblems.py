"""A club's emblem is a sign on a shape of one colour, written `shield-tile-teal`.

templates/clubs/emblems/ draws each shape and sign, 64 by 64, with `currentColor` for the colour.
"""

import secrets
from functools import cache

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.translation import pgettext_lazy

from accounts import faces

SHAPES = {
    "shield": pgettext_lazy("emblem", "Shield"),
    "seal": pgettext_lazy("emblem", "Seal"),
    "rosette": pgettext_lazy("emblem", "Rosette"),
    "banner": pgettext_lazy("emblem", "Banner"),
}
SIGNS = {
    "tile": pgettext_lazy("emblem", "Okey tile"),
    "rack": pgettext_lazy("emblem", "Rack"),
    "tea": pgettext_lazy("emblem", "Glass of tea"),
    "coffee": pgettext_lazy("emblem", "Cup of coffee"),
    "tulip": pgettext_lazy("emblem", "Tulip"),
    "tree": pgettext_lazy("emblem", "Plane tree"),
    "anchor": pgettext_lazy("emblem", "Anchor"),
    "bridge": pgettext_lazy("emblem", "Bridge"),
    "mountain": pgettext_lazy("emblem", "Mountain"),
    "house": pgettext_lazy("emblem", "House"),
    "crown": pgettext_lazy("emblem", "Crown"),
    "star": pgettext_lazy("emblem", "Star"),
}
COLOURS = faces.COLOURS
# Deeper than the faces', so that an ivory sign stands out.
PAINT = {
    "red": "#b3262e",
    "orange": "#c2601a",
    "olive": "#4f7d23",
    "teal": "#12858a",
    "sky": "#1f6fbf",
    "indigo": "#3a3f9e",
    "purple": "#7a3ba3",
    "pink": "#bd3f7d",
}


def any_emblem() -> str:
    return "-".join(secrets.choice(list(each)) for each in (SHAPES, SIGNS, COLOURS))


@cache
def draw(emblem: str) -> str:
    *parts, colour = emblem.split("-")
    return format_html(
        '<svg class="emblem" viewBox="0 0 64 64" width="48" height="48" color="{}" aria-hidden="true">'
        "{}{}</svg>",
        PAINT[colour],
        *(render_to_string(f"clubs/emblems/{part}.html") for part in parts),
    )
