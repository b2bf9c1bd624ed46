"""Friendly names for guests, such as Merry Owl. They are made up here, so they need no moderating."""

import secrets

from django.utils.translation import get_language

from accounts.faces import MASCOTS

LONGEST = 12

# They are names and not messages: each is stored as it was made, and everybody reads it so.
# A language has its adjectives, and a noun for each of `MASCOTS`.
_WORDS = {
    "en": (
        "Merry Jolly Sunny Lucky Brave Calm Witty Kind Wise Swift Bold Cosy Keen Happy Quiet Nifty Perky",
        "Cat Dog Gull Owl Fox Bear Bunny Fish Turtle Tea Coffee Simit Melon Tulip Bead Tile",
    ),
    "tr": (
        "Şen Neşeli Şanslı Cesur Sakin Bilge Çevik Tatlı Şirin Mutlu Kibar Cömert Atik Usta Zarif Hoş",
        "Kedi Karabaş Martı Baykuş Tilki Ayıcık Tavşan Balık Tosbağa Çay Kahve Simit Karpuz Lale Boncuk Okey",
    ),
}


def _names(language: str) -> dict[str, str]:
    """Each name, with the picture that it names."""
    adjectives, nouns = map(str.split, _WORDS[language])
    pairs = (
        (f"{each} {noun}", picture)
        for each in adjectives
        for noun, picture in zip(nouns, MASCOTS, strict=True)
    )
    return {name: picture for name, picture in pairs if len(name) <= LONGEST}


_NAMES = {language: _names(language) for language in _WORDS}
PICTURE_OF = {name: picture for names in _NAMES.values() for name, picture in names.items()}


def some(count: int) -> list[str]:
    """Different ones, in the reader's language."""
    return secrets.SystemRandom().sample(list(_NAMES.get(get_language(), _NAMES["en"])), count)
