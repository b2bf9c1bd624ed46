"""Display names: which are allowed, and when two of them are the same.

Neither database compares Turkish text rightly, so each name is stored with two forms worked out here.
Its key drops case, accents and separators, and serves sign-in and search. Its shape also merges letters that
look alike, and is unique. Names are Latin, which leaves no room for other scripts' twins of our letters.
"""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.plumbing.providers import ask_each

SHORTEST = 3
LONGEST = 20

_SEPARATORS = " ._-"
# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN = str.maketrans({"ı": "i", "ə": "e", "ø": "o", "ł": "l", "đ": "d", "æ": "ae"})
_TWINS = str.maketrans("l10", "iio")
_DIGITS_AS_LETTERS = str.maketrans("3457", "east")

_RESERVED_ANYWHERE = (
    *("istaka", "admin", "moderator", "staff", "support", "official", "organiser", "organizer", "system"),
    *("yönetici", "yönetim", "yetkili", "görevli", "destek", "organizatör", "sistem"),
    *("guest", "misafir", "deleted", "silinmiş"),
)
_RESERVED_WORDS = ("mod", "bot", "vip", "resmi", "konuk")
_INNOCENT = ("badminton", "mustaffa", "stafford")


def tidy_name(typed: str) -> str:
    """The name as it is stored: composed, with single spaces and without invisible characters."""
    visible = "".join(each for each in typed if unicodedata.category(each) != "Cf")
    # Lower-casing İ outside a Turkish locale leaves an i with a second dot.
    return " ".join(unicodedata.normalize("NFKC", visible).replace("i\u0307", "i").split())


def name_key(name: str) -> str:
    """What `IŞIK`, `ışık` and `isik` have in common."""
    letters = unicodedata.normalize("NFD", tidy_name(name).casefold()).translate(_PLAIN)
    return "".join(each for each in letters if each not in _SEPARATORS and not unicodedata.combining(each))


def name_shape(name: str) -> str:
    """What `Emel`, `EmeI` and `Erne1` have in common."""
    return name_key(name).translate(_TWINS).replace("rn", "m").replace("vv", "w")


def check_spelling(name: str) -> None:
    """Raise `ValidationError` unless a tidy name has a fit length and fit characters."""
    if not SHORTEST <= len(name) <= LONGEST:
        message = _("A name has %(shortest)d to %(longest)d characters.")
        raise ValidationError(message % {"shortest": SHORTEST, "longest": LONGEST}, code="length")
    if "@" in name:
        raise ValidationError(_("Everybody sees your name, so it cannot be an email address."), code="email")
    for character in name:
        if character not in _SEPARATORS and not re.fullmatch("[a-z0-9]+", name_key(character)):
            raise ValidationError(
                _("A name cannot hold “%(character)s”. Use Latin letters, digits, spaces and . _ -"),
                code="character",
                params={"character": character if character.isprintable() else ascii(character)[1:-1]},
            )
    if not (name[0].isalnum() and re.search("[a-z]", name_key(name))):
        raise ValidationError(_("A name needs a letter, and begins with a letter or a digit."), code="letter")


def check_not_reserved(name: str) -> None:
    """Raise `ValidationError` if the name could pass for staff, a guest, a bot or a deleted member."""
    whole = _undisguised(name)
    for innocent in _INNOCENT:
        whole = whole.replace(_undisguised(innocent), " ")
    words = {_undisguised(word) for part in (name, *re.split("[ ._-]", name)) for word in _readings(part)}
    if any(_undisguised(each) in whole for each in _RESERVED_ANYWHERE) or any(
        _undisguised(each) in words for each in _RESERVED_WORDS
    ):
        raise ValidationError(
            _("This name could be taken for the site's staff, a guest or a bot. Choose another."),
            code="reserved",
        )


def check_decent(name: str) -> None:
    """Raise `ValidationError` if the name holds a word that chat would hide."""
    ask_each("NAME_CHECKS", name)


def allowed(typed: str) -> str:
    """The tidy form of a name that a player asks for. Raise `ValidationError` if nobody may have it."""
    name = tidy_name(typed)
    for check in (check_spelling, check_not_reserved, check_decent):
        check(name)
    return name


def _readings(word: str) -> tuple[str, str]:
    return word, word.strip("0123456789")


def _undisguised(text: str) -> str:
    return name_shape(text).translate(_DIGITS_AS_LETTERS)
