"""What a club says in its own words: its name, its description and its announcements."""

import re
import unicodedata
from datetime import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import User
from accounts.models.clubs import LONGEST_NAME, LONGEST_TEXT
from accounts.moderation import sanctions
from accounts.plumbing.providers import ask_each
from accounts.plumbing.refusals import Refused

# It builds emoji. Other invisible characters could split a word or turn a line round.
_JOINER = "\u200d"


def tidy_line(typed: str) -> str:
    spaced = " ".join(typed.split())
    shown = (
        each for each in spaced if each == _JOINER or unicodedata.category(each) not in ("Cc", "Cf", "Cs")
    )
    return unicodedata.normalize("NFC", "".join(shown)).strip()


def check_may_write(user: User, now: datetime) -> None:
    if refusal := sanctions.why_barred(user.pk, sanctions.Kind.CHAT_MUTE, now):
        raise Refused(refusal)


def _check_name(name: str) -> None:
    if not any(each.isalnum() for each in name):
        raise forms.ValidationError(_("A club's name needs a letter or a digit."), code="letter")
    names.check_decent(name)
    _check_text(name)


def _check_text(text: str) -> None:
    ask_each("TEXT_CHECKS", names.tidy_name(text))


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(
            min_length=names.SHORTEST, max_length=LONGEST_NAME, validators=[_check_name], **options
        )

    def to_python(self, value: Any) -> str:
        return names.tidy_name(tidy_line(super().to_python(value) or ""))


class TextField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        widget = forms.Textarea(attrs={"rows": 3})
        super().__init__(max_length=LONGEST_TEXT, validators=[_check_text], widget=widget, **options)

    def to_python(self, value: Any) -> str:
        lines = map(tidy_line, (super().to_python(value) or "").splitlines())
        return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
