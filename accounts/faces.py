"""The faces that players wear. A face is a picture on a colour, written `cat-teal`.

static/css/faces.css draws each by those two words, and a blank face as a plain figure.
"""

import secrets

from django.utils.translation import pgettext_lazy

WOMEN = {
    "lass": pgettext_lazy("face", "Woman with a daisy"),
    "curls": pgettext_lazy("face", "Woman with curls"),
    "shawl": pgettext_lazy("face", "Woman in a headscarf"),
    "braids": pgettext_lazy("face", "Woman with braids"),
    "bob": pgettext_lazy("face", "Winking woman"),
    "auntie": pgettext_lazy("face", "Aunt with pearls"),
    "lady": pgettext_lazy("face", "Lady in a beret"),
    "grandma": pgettext_lazy("face", "Grandmother"),
}
MEN = {
    "lad": pgettext_lazy("face", "Young man"),
    "beanie": pgettext_lazy("face", "Man in a woolly hat"),
    "beard": pgettext_lazy("face", "Man with a beard"),
    "waiter": pgettext_lazy("face", "Waiter"),
    "uncle": pgettext_lazy("face", "Uncle with a moustache"),
    "gent": pgettext_lazy("face", "Gentleman in a hat"),
    "captain": pgettext_lazy("face", "Captain"),
    "grandpa": pgettext_lazy("face", "Grandfather"),
}
# These suit anybody, so they are what a player has before choosing.
MASCOTS = {
    "cat": pgettext_lazy("face", "Cat"),
    "dog": pgettext_lazy("face", "Dog"),
    "gull": pgettext_lazy("face", "Gull"),
    "owl": pgettext_lazy("face", "Owl"),
    "fox": pgettext_lazy("face", "Fox"),
    "bear": pgettext_lazy("face", "Bear"),
    "rabbit": pgettext_lazy("face", "Rabbit"),
    "fish": pgettext_lazy("face", "Fish"),
    "turtle": pgettext_lazy("face", "Tortoise"),
    "tea": pgettext_lazy("face", "Glass of tea"),
    "coffee": pgettext_lazy("face", "Cup of coffee"),
    "simit": pgettext_lazy("face", "Simit"),
    "melon": pgettext_lazy("face", "Watermelon"),
    "tulip": pgettext_lazy("face", "Tulip"),
    "nazar": pgettext_lazy("face", "Nazar bead"),
    "tile": pgettext_lazy("face", "Okey tile"),
}
PICTURES = WOMEN | MEN | MASCOTS
COLOURS = {
    "red": pgettext_lazy("face", "Red"),
    "orange": pgettext_lazy("face", "Orange"),
    "olive": pgettext_lazy("face", "Green"),
    "teal": pgettext_lazy("face", "Turquoise"),
    "sky": pgettext_lazy("face", "Blue"),
    "indigo": pgettext_lazy("face", "Indigo"),
    "purple": pgettext_lazy("face", "Purple"),
    "pink": pgettext_lazy("face", "Pink"),
}


def face_of(picture: str, colour: str) -> str:
    return f"{picture}-{colour}"


def parts_of(face: str) -> tuple[str, str]:
    """The picture and the colour."""
    picture, _dash, colour = face.partition("-")
    return picture, colour


def first_face() -> str:
    return face_of(secrets.choice(list(MASCOTS)), secrets.choice(list(COLOURS)))
