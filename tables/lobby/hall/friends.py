"""A member's friends who are online, and how each can be joined."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.utils.translation import get_language, gettext

from accounts.models import Friendship
from accounts.parts import Part, Reader, Sight, member_ids
from accounts.plumbing.compiled import compiled
from accounts.standing.online import ONLINE_FOR
from rules_engine import PRESETS
from tables.lobby.hall import floor
from tables.lobby.hall.floor import Floor, Spot
from tables.models import Status
from tables.models.seat import SEATS

EVERY_SECONDS = 15
_SHOWN = ("id", "username", "face", "frame", "last_seen")


class Whereabouts(NamedTuple):
    """`way` is the name of the route that leads there, and `argument` what it takes."""

    is_seated: bool = False
    preset: str = ""
    way: str = ""
    argument: str | int = ""

    @property
    def title(self) -> str:
        return gettext(PRESETS[self.preset].title)


class Friend(NamedTuple):
    id: int
    name: str
    face: str
    frame: str
    at: Whereabouts


class Circle(NamedTuple):
    friends: tuple[Friend, ...]

    @property
    def sight(self) -> Sight:
        return Sight(self if self.friends else None, lambda: self._drawn("friends_update"))

    def tile(self) -> str:
        return self._drawn("friends_tile")

    def panel(self) -> str:
        return self._drawn("friends")

    def _drawn(self, template: str) -> str:
        return _draw(self, template, get_language())


@lru_cache(maxsize=64)
def _draw(circle: Circle, template: str, language: str) -> str:
    return render_to_string(f"tables/lobby/{template}.html", {"friends": circle.friends})


def _pairs(user_ids: Collection[int], since: datetime) -> QuerySet[Friendship, Any]:
    def online(side: str) -> Q:
        return Q(**{f"{side}__last_seen__gt": since, f"{side}__is_active": True, f"{side}__is_banned": False})

    theirs = Q(online("recipient"), sender__in=user_ids) | Q(online("sender"), recipient__in=user_ids)
    shown = (f"{side}__{name}" for side in ("sender", "recipient") for name in _SHOWN)
    return Friendship.objects.filter(theirs, accepted_at__isnull=False).values_list(*shown)


_pairs_of_one = compiled(lambda user_id, since: _pairs([user_id], since))


def circles(user_ids: Collection[int], present: Floor, now: datetime) -> dict[int, Circle]:
    since = now - ONLINE_FOR
    pairs = _pairs_of_one(min(user_ids), since) if len(user_ids) == 1 else _pairs(user_ids, since)
    found = defaultdict(list)
    for pair in pairs:
        sender, recipient = pair[: len(_SHOWN)], pair[len(_SHOWN) :]
        for (own_id, *_), (pk, name, face, frame, seen) in ((sender, recipient), (recipient, sender)):
            if seen is not None and seen > since:
                found[own_id].append(Friend(pk, name, face, frame, _whereabouts(pk, present.spot_of.get(pk))))
    return dict.fromkeys(user_ids, NOBODY) | {
        user_id: Circle(tuple(sorted(friends, key=lambda friend: (not friend.at.way, friend.name))))
        for user_id, friends in found.items()
    }


def _whereabouts(friend_id: int, spot: Spot | None) -> Whereabouts:
    if spot is None:
        return Whereabouts()
    terms = spot.terms
    if terms.stake:
        # Not even the game, since nobody chooses their opponents for a stake.
        return Whereabouts(True)
    if spot.policy.is_running and len(spot.people) < SEATS:
        return Whereabouts(True, terms.preset, "join_friend", friend_id)
    if spot.policy.is_running:
        return Whereabouts(True, terms.preset, "watch_company", terms.company)
    if spot.has_a_seat:
        return Whereabouts(True, terms.preset, "sit", terms.id)
    if spot.policy.has_spectators and terms.status == Status.PLAYING:
        return Whereabouts(True, terms.preset, "watch", terms.id)
    return Whereabouts(True, terms.preset)


def _look(readers: Sequence[Reader], now: datetime) -> list[Sight]:
    found = circles(member_ids(readers), floor.current(), now)
    nobody = NOBODY.sight
    shown = (found[reader.member.pk] if reader.member else NOBODY for reader in readers)
    return [circle.sight if circle.friends else nobody for circle in shown]


NOBODY = Circle(())
PART = Part(_look, EVERY_SECONDS)
