"""Keeping the words that chat hides out of names, and out of what clubs write."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from tables.talk.chat import word_filter


def check_decent(name: str) -> None:
    if word_filter().finds_in_name(name):
        raise ValidationError(_("This name holds a word that may offend. Choose another."), code="offensive")


def check_text(text: str) -> None:
    if (masked := word_filter().mask(text)) != text:
        word = next(
            typed for typed, shown in zip(text.split(), masked.split(), strict=False) if typed != shown
        )
        raise ValidationError(_("“%(word)s” may offend. Put it another way."), "offensive", {"word": word})
