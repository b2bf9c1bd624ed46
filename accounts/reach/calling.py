"""Turning occasions into pushes and mails that wait to be sent: once for each, and with no flood."""

from datetime import datetime, timedelta

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts import mail
from accounts.models import Call, CallKind, Hours, Mail, Push, PushAddress, Wish
from accounts.reach import occasions

# After a call of these kinds, a member gets no other of that kind for so long, whatever its topic.
RESTS: dict[str, timedelta] = {CallKind.TABLE: timedelta(hours=1), CallKind.LEAGUE: timedelta(days=1)}
# Once a call is forgotten its topic may come again. A table's topic is the friend, or the club.
KEPT_FOR = timedelta(days=2)
TABLES_KEPT_FOR = timedelta(hours=6)
# The others are found by the next look, so that a league's many calls leave room for a round's.
AT_ONCE = 200


def look(kind: str, now: datetime) -> None:
    """Whoever is in their quiet hours is passed over, and called afterwards if it is still true."""
    wishes = _answerable(kind, now)
    if not wishes.exists() or not (found := list(occasions.find(kind, wishes, now))):
        return
    readers = {each.user_id for each in found}
    made = set(Call.objects.filter(kind=kind, user__in=readers).values_list("user", "topic"))
    new = [each for each in found if (each.user_id, each.topic) not in made]
    hours = Hours.objects.in_bulk({each.user_id for each in new})
    awake = {user_id for user_id, own in hours.items() if not own.is_quiet(now)}
    # One for each member, as the first may begin a rest.
    topics = {each.user_id: each.topic for each in reversed(new) if each.user_id in awake}
    for wish in wishes.filter(user__in=list(topics)[:AT_ONCE]).select_related("user"):
        _call(wish, topics[wish.user_id], now)


def forget_old(now: datetime) -> None:
    old_tables = Q(kind=CallKind.TABLE, made_at__lte=now - TABLES_KEPT_FOR)
    Call.objects.filter(old_tables | Q(made_at__lte=now - KEPT_FOR)).delete()


def _answerable(kind: str, now: datetime) -> QuerySet[Wish]:
    own = {"user": OuterRef("user")}
    has_a_way = Q(Exists(PushAddress.objects.filter(**own)), by_push=True)
    if mail.has_server():
        has_a_way |= Q(Exists(EmailAddress.objects.filter(**own, verified=True)), by_mail=True)
    wishes = occasions.wishes(kind, now).filter(has_a_way)
    if rest := RESTS.get(kind):
        return wishes.exclude(Exists(Call.objects.filter(**own, kind=kind, made_at__gt=now - rest)))
    return wishes


@transaction.atomic
def _call(wish: Wish, topic: str, now: datetime) -> None:
    user = wish.user
    call, is_new = Call.objects.get_or_create(
        user=user, kind=wish.kind, topic=topic, defaults={"made_at": now}
    )
    if is_new and wish.by_push:
        browsers = PushAddress.objects.filter(user=user)
        Push.objects.bulk_create(Push(call=call, address=each, due_at=now) for each in browsers)
    if is_new and wish.by_mail and mail.has_server():
        Mail.objects.create(user=user, call=call, due_at=now, expires_at=now + KEPT_FOR)
