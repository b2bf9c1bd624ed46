"""The pages that are listed for search engines. Every other page is kept out of search."""

from dataclasses import dataclass
from functools import cache

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.plumbing.links import for_others
from rules_engine import PRESETS

# A route's name, with its title and description. The Turkish is worded as players search, not word for word.
_WORDS = {
    "lobby": (
        _("Play Okey and 101 online: free, with no account"),
        _(
            "Play 101, Classic and Partnership Okey in your browser, with friends or the computer. "
            "No account, no download, no purchases, and deals that you can check."
        ),
    ),
    "rules": (
        _("How to play Okey: the rules of every game"),
        _("The rules and scoring of Classic Okey, 101, their partnership games, Çanak and 51."),
    ),
    "rules_glossary": (
        _("Okey terms and what they mean"),
        _("The indicator, the false joker, melds, pairs and the other words that you hear at an Okey table."),
    ),
    "rules_34": (
        _("The rule of 34: a quick way to count to 101"),
        _("Can you open in Okey 101? Add up the middle tiles of your melds, and see at a glance."),
    ),
    "rules_fair_deal": (
        _("Fair Okey: how to check the deal yourself"),
        _("The tiles are sealed before the match, and your browser checks afterwards that none was changed."),
    ),
    "score_sheet": (
        _("Okey and 101 score sheet: a free score calculator"),
        _(
            "Keep score at a real table. It works out penalties, doubles and totals for 101, "
            "Classic and Partnership Okey, and needs no account."
        ),
    ),
    "rack_checker": (
        _("Okey rack checker: does my hand finish, or open in 101?"),
        _("Enter your tiles to see the best melds and pairs, what they add up to, and whether they finish."),
    ),
    "daily": (
        _("Deal of the day: a daily Okey and 101 puzzle"),
        _("Everybody plays the same tiles, once a day. Play for free, and compare with friends."),
    ),
}
_GUIDE = (
    _("How to play %(game)s: rules and scoring"),
    _("The rules of %(game)s in plain words: the deal, melds, finishing and scoring, with a worked hand."),
)


@dataclass(frozen=True, slots=True)
class Page:
    # The address at which the reader's choice or browser decides the language.
    path: str
    words: tuple[Promise | str, Promise | str]
    game: str = ""

    @property
    def addresses(self) -> dict[str, str]:
        """By `hreflang`."""
        return {code: f"/{code}{self.path}" for code, _name in settings.LANGUAGES} | {"x-default": self.path}

    def worded(self) -> list[str]:
        """Its title and description."""
        return [str(text) % {"game": self.game and gettext(self.game)} for text in self.words]


@cache
def listed() -> dict[str, Page]:
    pages = [Page(reverse(name), words) for name, words in _WORDS.items()]
    pages += [Page(reverse("guide", args=[name]), _GUIDE, game.title) for name, game in PRESETS.items()]
    return {page.path: page for page in pages}


def split(path: str) -> tuple[str, str]:
    """The language and the plain address of a language's address. Any other has no language."""
    code, slash, rest = path[1:].partition("/")
    is_one = code in dict(settings.LANGUAGES) and slash + rest in listed()
    return (code, slash + rest) if is_one else ("", path)


def origin(request: HttpRequest) -> str:
    """A public site that has several names is listed under one."""
    return settings.SITE_URL if settings.HTTPS else for_others(request, "/").removesuffix("/")
