"""The `talk` frame: all that a client needs to draw chat and what stands by the seats."""

from datetime import datetime

from accounts.moderation.reports import Reason
from tables.models.talk import LONGEST_MESSAGE
from tables.play.frames import Frame
from tables.talk import cards, chat, relay, treats
from tables.talk.company import Company
from tables.talk.phrases import PHRASES


def overview(company: Company, now: datetime) -> Frame:
    return {
        "type": "talk",
        "chat": {
            "typing": chat.may_type(company),
            "longest": LONGEST_MESSAGE,
            "notice": chat.notice(company, now) or None,
        },
        "voice": relay.is_offered(company.policy),
        "direct": relay.is_offered(company.policy) and relay.is_direct(),
        "phrases": [{"phrase": key, "text": each.text, "emoji": each.emoji} for key, each in PHRASES.items()],
        "reasons": [{"reason": reason.value, "text": str(reason.label)} for reason in Reason],
        "muted": [seat.number for seat in company.seats if company.has_muted(company.me.pk, seat)],
        "blocked": [seat.number for seat in company.seats if company.has_blocked(seat)],
        "asking": cards.asking(company),
        "treats": treats.standing(company, now),
        "messages": chat.recall(company),
    }
