"""Friends and blocks. A block works in both directions, whoever made it."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from enum import StrEnum, auto

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Block, Friendship, Invitation, User
from accounts.names import name_key
from accounts.plumbing.compiled import compiled
from accounts.plumbing.providers import ask_each
from accounts.plumbing.rates import Rate
from accounts.plumbing.refusals import Refused
from accounts.plumbing.sockets import nudge_on_commit, recheck_on_commit

MOST_FRIENDS = 200
MOST_FOUND = 20
REQUESTS = Rate("friend-requests", times=30, seconds=3600)


class Relation(StrEnum):
    """How a user stands to another. Having been blocked is not shown, and reads as `STRANGER`."""

    STRANGER = auto()
    ASKED = auto()
    ASKING = auto()
    FRIEND = auto()
    BLOCKED = auto()


def friends_of(user: User) -> QuerySet[User]:
    accepted = Friendship.objects.filter(accepted_at__isnull=False)
    asked = accepted.filter(sender=user).values("recipient")
    asked_by = accepted.filter(recipient=user).values("sender")
    return User.objects.members().filter(pk__in=asked.union(asked_by)).order_by("name_key")


def open_requests() -> QuerySet[Friendship]:
    return Friendship.objects.filter(accepted_at=None, sender__is_active=True, sender__is_banned=False)


def blocked_with(user_id: int) -> set[int]:
    """The ids of those whom this user has blocked, and of those who have blocked this user."""
    return {each for pair in _blocks_of(user_id) for each in pair} - {user_id}


@compiled
def _blocks_of(user_id: int) -> QuerySet[Block, tuple[int, int]]:
    return Block.objects.filter(Q(blocker=user_id) | Q(blocked=user_id)).values_list("blocker", "blocked")


def blocks_of(user_ids: Collection[int]) -> defaultdict[int, set[int]]:
    """`blocked_with` for each of many users, in one query."""
    found = defaultdict(set)
    blocks = Block.objects.filter(Q(blocker__in=user_ids) | Q(blocked__in=user_ids))
    for one, other in blocks.values_list("blocker", "blocked"):
        found[one].add(other)
        found[other].add(one)
    return found


def find_members(typed: str, seeker: User) -> list[User]:
    """Members whose name holds the text, the exact name first. An email address finds nobody."""
    key = name_key(typed)
    if len(key) < 2 or not key.isalnum():
        return []
    others = User.objects.members().exclude(pk__in={seeker.pk, *blocked_with(seeker.pk)})
    ranked = others.filter(name_key__contains=key).alias(is_exact=Q(name_key=key))
    return list(ranked.order_by("-is_exact", "name_key")[:MOST_FOUND])


def relations(user: User, others: Collection[User]) -> dict[int, Relation]:
    """How the user stands to each of the others, by id, in two queries."""
    found = {each.pk: Relation.STRANGER for each in others}
    ours = Q(sender=user, recipient__in=found) | Q(recipient=user, sender__in=found)
    for friendship in Friendship.objects.filter(ours):
        if friendship.sender_id == user.pk:
            found[friendship.recipient_id] = Relation.FRIEND if friendship.accepted_at else Relation.ASKED
        else:
            found[friendship.sender_id] = Relation.FRIEND if friendship.accepted_at else Relation.ASKING
    for blocked in Block.objects.filter(blocker=user, blocked__in=found).values_list("blocked", flat=True):
        found[blocked] = Relation.BLOCKED
    return found


def between(one: User, other: User) -> Q:
    """Selects the friendship or the invitations of two people."""
    return Q(sender=one, recipient=other) | Q(sender=other, recipient=one)


def lock_pair(one: User, other: User) -> list[User]:
    """Both users, read afresh. Holding them keeps a request or an invitation from slipping past a block."""
    return list(User.objects.select_for_update(no_key=True).filter(pk__in=[one.pk, other.pk]).order_by("pk"))


def befriend(user: User, other: User, now: datetime) -> Friendship:
    """Ask to be friends, or accept if the other has asked. Doing it again changes nothing."""
    if not Friendship.objects.filter(between(user, other)).exists() and not REQUESTS.allows(user.pk):
        raise Refused(_("You have sent many friend requests. Try again in an hour."))
    return _befriend(user, other, now)


@transaction.atomic
def _befriend(user: User, other: User, now: datetime) -> Friendship:
    pair = lock_pair(user, other)
    members = [each for each in pair if each.is_active and not each.is_guest and not each.is_banned]
    if len(members) < 2 or other.pk in blocked_with(user.pk):
        raise Refused(_("You cannot add this player as a friend."))
    friendship = Friendship.objects.filter(between(user, other)).first()
    if friendship and (friendship.accepted_at or friendship.sender_id == user.pk):
        return friendship
    for each in pair:
        if friends_of(each).count() >= MOST_FRIENDS:
            message = _("%(name)s has %(most)d friends, which is the most allowed.")
            raise Refused(message % {"name": each.username, "most": MOST_FRIENDS})
    nudge_on_commit([user.pk, other.pk])
    if friendship:
        friendship.accepted_at = now
        friendship.save(update_fields=["accepted_at"])
        return friendship
    return Friendship.objects.create(sender=user, recipient=other, asked_at=now)


@transaction.atomic
def unfriend(user: User, other: User) -> None:
    """End a friendship, or decline or take back a request."""
    lock_pair(user, other)
    Friendship.objects.filter(between(user, other)).delete()
    Invitation.objects.filter(between(user, other)).delete()
    nudge_on_commit([user.pk, other.pk])


@transaction.atomic
def block(user: User, other: User, now: datetime) -> None:
    if user.pk == other.pk:
        raise Refused(_("You cannot block yourself."))
    # First, because a table is always locked before its players.
    ask_each("ON_BLOCK", user, other, now)
    unfriend(user, other)
    Block.objects.get_or_create(blocker=user, blocked=other, defaults={"blocked_at": now})
    recheck_on_commit(user.pk)
    recheck_on_commit(other.pk)


def unblock(user: User, other: User) -> None:
    Block.objects.filter(blocker=user, blocked=other).delete()
    recheck_on_commit(user.pk)
    recheck_on_commit(other.pk)
