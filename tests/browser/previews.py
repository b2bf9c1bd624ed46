"""Draws the pictures of links' previews, as SVG. `tests/browser/pictures.py` makes PNG files of them."""

import re
from base64 import b64encode

from tests.config.commands import CHECKOUT

STYLES = CHECKOUT / "static/css"
TOKENS = dict(re.findall(r"--([\w-]+): (#\w+);", (STYLES / "tokens.css").read_text()))
GOLD, DARK, IVORY = TOKENS["gold"], TOKENS["felt-dark"], TOKENS["ivory"]
# In a box of 30 by 48, as the tiles' figures are.
LETTERS = {
    "A": "M0 48 15 0l15 48M5 35h20",
    "E": "M28 0H3v48h25M3 24h20",
    "I": "M15 0v48M6 0h18M6 48h18",
    "K": "M2 0v48M28 0 2 29M13 19l17 29",
    "O": "M15 0C4 0-2 10-2 24s6 24 17 24 17-10 17-24S26 0 15 0z",
    "S": "M27 4C20-3 2-2 2 12c0 15 27 8 27 24 0 14-20 15-28 7",
    "T": "M0 0h30M15 0v48",
    "Y": "M0 0l15 26L30 0M15 26v22",
}
# Where each colour's shape is among the tiles' faces.
SHAPES = {"red": 14, "yellow": 15, "blue": 16, "black": 17}
STAR = "M0-33l9 23 25 1-19 16 6 24L0 18l-21 13 6-24-19-16 25-1z"


def at(x, y, scale, drawing):
    return f'<g transform="translate({x} {y}) scale({scale})">{drawing}</g>'


def fill(path, colour):
    return f'<path d="{path}" fill="{colour}"/>'


def line(path, colour, width=11):
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def glyph(number):
    return f'<svg width="100" height="70" viewBox="{number * 100} 0 100 70"><use href="#faces"/></svg>'


def tile(face, colour):
    ink = TOKENS[f"tile-{colour}"]
    mark = at(35, 27, 1, line(LETTERS[face], ink)) if face in LETTERS else at(0, 16, 1, glyph(face - 1))
    return (
        f'<rect y="7" width="100" height="136" rx="13" fill="{TOKENS["ivory-edge"]}"/>'
        f'<rect width="100" height="136" rx="13" fill="{IVORY}"/>'
        f'<g color="{ink}" fill="{ink}">{mark}{at(32, 95, 0.36, glyph(SHAPES[colour]))}</g>'
    )


def rack():
    """What matters is in the middle, since some apps crop the picture to a square."""
    word = [
        at(315 + n * 145, 385, 1.35, tile(*each)) for n, each in enumerate(zip("OKEY", SHAPES, strict=True))
    ]
    run = [at(52 + n * 80, 471, 0.75, tile(7 + n, "blue")) for n in range(3)]
    group = [at(913 + n * 80, 471, 0.75, tile(13, each)) for n, each in enumerate(("red", "yellow", "black"))]
    return (
        f'<rect x="24" y="430" width="1152" height="230" rx="26" fill="{TOKENS["wood"]}"/>'
        + line("M50 434h1100", TOKENS["wood-light"], 8)
        + fill("M24 578h1152v60H24z", TOKENS["wood-dark"])
        + fill("M24 578h1152v9H24z", TOKENS["wood-groove"])
        + "".join(word + run + group)
    )


def name():
    return "".join(at(n * 48 - 135, -24, 1, line(LETTERS[each], GOLD, 9)) for n, each in enumerate("ISTAKA"))


def person(x, y, face, colour):
    data = b64encode((STYLES / f"faces/{face}.svg").read_bytes()).decode()
    picture = f'<image x="-66" y="-66" width="132" height="132" href="data:image/svg+xml;base64,{data}"/>'
    ring = f'<circle r="66" fill="none" stroke="{IVORY}" stroke-width="5"/>'
    return at(x, y, 1, f'<circle r="66" fill="{colour}"/><g clip-path="url(#round)">{picture}</g>{ring}')


def motifs():
    """Each is drawn about its own centre."""
    chair = f'<circle r="64" fill="{DARK}" stroke="{GOLD}" stroke-width="6" stroke-dasharray="12 13.1"/>'
    uncle, lass, grandma = ("uncle", "#8fc7e8"), ("lass", "#f3c969"), ("grandma", "#e8a598")
    return {
        "site": at(0, 0, 2, name()),
        "room": person(-228, 20, *uncle)
        + person(-76, 20, *lass)
        + person(76, 20, *grandma)
        + at(228, 20, 1, chair + line("M-24 0h48M0-24v48", GOLD)),
        "club": person(-205, 30, *uncle)
        + person(205, 30, *lass)
        + f'<path d="M0-125q50 28 105 28v95q0 90-105 135Q-105 88-105-2v-95q55 0 105-28z" stroke="{GOLD}"'
        f' stroke-width="12" fill="{TOKENS["tile-red"]}"/>' + at(0, 0, 1.8, fill(STAR, IVORY)),
        "event": line("M-80-90h-55q0 85 75 95M80-90h55q0 85-75 95M0 40v65", TOKENS["gold-dark"], 20)
        + fill("M-92-120H92q0 175-92 175t-92-175z", GOLD)
        + line("M-55 115H55", GOLD, 30)
        + at(0, -48, 1.25, fill(STAR, IVORY)),
        "replay": f'<circle r="115" fill="{GOLD}"/>'
        + fill("M-35-58 62 0l-97 58z", DARK)
        + line("M-200-36-236 0l36 36M-245-36-281 0l36 36M200-36 236 0l-36 36M245-36 281 0l-36 36", IVORY, 14),
        "daily": f'<rect x="-120" y="-105" width="240" height="230" rx="26" fill="{IVORY}"/>'
        + fill("M-120-45v-34q0-26 26-26H94q26 0 26 26v34z", TOKENS["tile-red"])
        + line("M-60-125v40M60-125v40", GOLD, 18)
        + at(0, 42, 1.9, fill(STAR, GOLD)),
    }


def drawings():
    faces = re.search("<defs>.*(?=</svg>)", (STYLES / "tile-faces.svg").read_text(), re.DOTALL)[0]
    felt = (
        f'<defs><g id="faces">{faces.replace("#000", "currentColor")}</g>'
        f'<clipPath id="round"><circle r="66"/></clipPath></defs>{fill("M0 0h1200v630H0z", DARK)}'
        f'<ellipse cx="600" cy="400" rx="720" ry="460" fill="{TOKENS["felt-mid"]}"/>'
    )
    return {
        kind: '<svg width="1200" height="630" stroke-linecap="round" stroke-linejoin="round">'
        f"{felt}{rack()}{at(600, 200, 1, motif)}{at(125, 52, 0.62, name()) * (kind != 'site')}</svg>"
        for kind, motif in motifs().items()
    }
