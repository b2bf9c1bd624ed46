"""A player's card, and making friends from it. A bot's seat may pass for a person's, but never its card."""

from datetime import datetime

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Friendship, User
from accounts.plumbing import refusals
from accounts.social import friends
from tables.models import Career, Seat
from tables.play.frames import Frame
from tables.refusals import Refused
from tables.store import rows
from tables.talk import treats
from tables.talk.company import Company, deliver

_ASKING = (
    "recipient_id = %s AND accepted_at IS NULL"
    " AND sender_id IN (SELECT user_id FROM tables_seat WHERE table_id = %s)"
)


def card(company: Company, number: int, now: datetime) -> Frame:
    is_own = number == company.mine.number
    seat = company.mine if is_own else company.other(number)
    person = _person(seat)
    is_another = person is not None and not is_own
    return {
        "type": "card",
        "seat": number,
        "bot": seat.is_bot,
        "career": person and _career(person),
        "friendship": _friendship(company.me, person) if person and is_another else None,
        "treats": treats.offer(company, seat, now) if is_another else None,
    }


def asking(company: Company) -> list[int]:
    """The seats whose players have asked the caller to be friends, but for any that the caller has muted."""
    if company.me.is_guest or len(company.people) < 2:
        return []
    asked = rows.where(Friendship, _ASKING, company.me.pk, company.table_id)
    seats = [seat for each in asked if (seat := company.seat_of(each.sender_id)) and _person(seat)]
    return sorted(seat.number for seat in seats if not company.has_muted(company.me.pk, seat))


def befriend(company: Company, number: int, now: datetime) -> None:
    """Ask a seat's player to be friends, or accept their request. They are told of either once."""
    seat = company.other(number)
    if (person := _person(seat)) is None:
        raise Refused(_("You cannot add this player as a friend."))
    before = _friendship(company.me, person)
    try:
        friendship = friends.befriend(company.me, person, now)
    except refusals.Refused as refusal:
        raise Refused(str(refusal)) from None
    is_news = before in (friends.Relation.STRANGER, friends.Relation.ASKING)
    if (
        is_news
        and (reader := company.people.get(person.pk))
        and not company.has_muted(person.pk, company.mine)
    ):
        is_accepted = friendship.accepted_at is not None
        deliver(reader, {"type": "friendship", "name": company.mine.name, "accepted": is_accepted})


def _person(seat: Seat) -> User | None:
    user = seat.user
    return user if user and user.is_active and not user.is_banned else None


def _friendship(me: User, person: User) -> friends.Relation | None:
    return None if me.is_guest or person.is_guest else friends.relations(me, [person])[person.pk]


def _career(person: User) -> Frame:
    careers = list(Career.objects.filter(user=person))
    return {
        "level": person.level,
        **{name: sum(getattr(each, name) for each in careers) for name in ("hands", "matches", "wins")},
        "profile": reverse("profile", args=[person.pk]),
    }
