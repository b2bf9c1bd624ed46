"""Saying something at a table, and reading what was said."""

import re
import unicodedata
from datetime import datetime
from functools import lru_cache

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.moderation import sanctions
from accounts.plumbing.rates import Rate
from tables.models.seat import SEATS
from tables.models.talk import LONGEST_MESSAGE, ChatMessage
from tables.models.word_filter import WordFilter
from tables.play.frames import Frame, epoch_ms
from tables.refusals import Refused
from tables.seats.people import ERASED_NAME
from tables.store import rows, sql
from tables.talk.company import Company, deliver
from tables.talk.phrases import PHRASES

RATES = (Rate("chat-burst", times=5, seconds=10), Rate("chat", times=60, seconds=600))
MOST_RECALLED = 50
_AT_TABLE = "table_id = %s"
_IN_EVENING = "table_id IN (SELECT table_id FROM tables_seat WHERE evening = %s)"

# Control characters, and invisible ones that could split a word or turn a line round. The joiner stays
# between emoji, which it builds.
_UNSEEN = re.compile(
    r"[\x00-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u180e\u200b\u200c\u200e\u200f\u202a-\u202e"
    r"\u2060-\u206f\u3164\ufeff\uffa0]|(?<![\u2600-\u27bf\ufe0f\U0001f000-\U0001faff])\u200d"
)


def may_type(company: Company) -> bool:
    return company.policy.is_among_friends or not company.me.is_guest


def notice(company: Company, now: datetime) -> str:
    """What keeps the caller from writing, if anything does."""
    return why_muted(company, now) or ("" if may_type(company) else _guests_notice())


def write(company: Company, typed: str, now: datetime) -> None:
    if not may_type(company):
        raise Refused(_guests_notice(), "phrases_only")
    text = _tidy(typed)
    if not text:
        raise Refused(_("This message is empty."), "malformed")
    if len(text) > LONGEST_MESSAGE:
        sentence = _("A message has %(most)d characters at most, and this one has %(length)d.")
        raise Refused(sentence % {"most": LONGEST_MESSAGE, "length": len(text)}, "too_long")
    _check_may_say(company, now)
    _send(company, ChatMessage(text=text, shown=word_filter().mask(text), sent_at=now))


def say_phrase(company: Company, key: str, now: datetime) -> None:
    if key not in PHRASES:
        raise Refused(_("There is no such phrase."), "malformed")
    _check_may_say(company, now)
    _send(company, ChatMessage(phrase=key, sent_at=now))


def recall(company: Company) -> list[Frame]:
    """The latest messages that reached the caller, but for those of anybody whom they have muted or blocked.

    An author who blocks a reader can neither take a line back nor bury it under later ones.
    """
    me = company.me.pk
    hushed = {blocked for blocker, blocked in company.blocks if blocker == me}
    hushed |= {seat.user_id for seat in company.seats if seat.user_id and company.has_muted(me, seat)}
    evening = company.mine.evening
    where, key = (_AT_TABLE, company.table_id) if evening is None else (_IN_EVENING, evening)
    said = rows.where(ChatMessage, f"{where} ORDER BY id", key)
    wrote = f"id IN (SELECT author_id FROM tables_chatmessage WHERE {where})"
    authors = {user.pk: user for user in rows.where(User, wrote, key)} if said else {}
    hushed |= {user.pk for user in authors.values() if user.is_banned}
    latest = [each for each in said if me in each.audience and each.author_id not in hushed][-MOST_RECALLED:]
    for message in latest:
        message.author = authors.get(message.author_id or 0)
    return [_frame(company, message) for message in latest]


def name_of_author(message: ChatMessage) -> str:
    return message.author.shown_name if message.author else ERASED_NAME


def word_filter() -> WordFilter:
    """The admins' list as it stands now."""
    return _filter_of(tuple(sql.run("SELECT word, scope FROM tables_filteredword ORDER BY word")))


def _guests_notice() -> str:
    return _("Guests use the quick phrases here. Sign up for free to write your own.")


def _tidy(typed: str) -> str:
    visible = _UNSEEN.sub("", " ".join(typed.split()))
    # Lower-casing İ outside a Turkish locale leaves an i with a second dot.
    return " ".join(unicodedata.normalize("NFC", visible).replace("i\u0307", "i").split())


def why_muted(company: Company, now: datetime) -> str:
    # Few players have ever had a sanction, and that is far cheaper to ask.
    if not rows.where(sanctions.Sanction, "user_id = %s LIMIT 1", company.me.pk):
        return ""
    return sanctions.why_barred(company.me.pk, sanctions.Kind.CHAT_MUTE, now)


def _check_may_say(company: Company, now: datetime) -> None:
    if muted := why_muted(company, now):
        raise Refused(muted, "muted")
    if not all(rate.allows(company.me.pk) for rate in RATES):
        raise Refused(_("You are sending messages too quickly. Wait a little."), "too_frequent")


@lru_cache(maxsize=1)
def _filter_of(listed: tuple[tuple[str, str], ...]) -> WordFilter:
    return WordFilter(listed)


def _send(company: Company, message: ChatMessage) -> None:
    readers = {
        user_id: seat
        for user_id, seat in company.people.items()
        if not company.is_cut_off(user_id) and not company.has_muted(user_id, company.mine)
    }
    message.table_id, message.author, message.audience = company.table_id, company.me, list(readers)
    rows.insert(message)
    for seat in readers.values():
        with translation.override(seat.language or settings.LANGUAGE_CODE):
            turn = 0 if seat.table_id == company.table_id else company.turn
            deliver(seat, _frame(company, message) | {"seat": (company.mine.number + turn) % SEATS})


def _frame(company: Company, message: ChatMessage) -> Frame:
    seat, phrase = company.seat_of(message.author_id), PHRASES.get(message.phrase)
    return {
        "type": "chat",
        "message": message.pk,
        "seat": None if seat is None else seat.number,
        "name": seat.name_at(company.policy) if seat else name_of_author(message),
        "face": message.author.face if message.author else "",
        "text": phrase.text if phrase else message.shown,
        "phrase": message.phrase or None,
        "emoji": phrase.emoji if phrase else None,
        "at": epoch_ms(message.sent_at),
    }
