"""Linking a name to a member, which only the member can agree to. It holds at every event of the club."""

from datetime import datetime
from typing import Any

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import notices
from accounts.clubs.rights import members_of
from accounts.models import User
from accounts.names import name_key
from accounts.social.friends import blocked_with
from tables.refusals import Refused
from tournaments.models import Tournament, WalkIn
from tournaments.tiles import names
from tournaments.tiles.access import among_names, at_the_desk, change_names, walk_in_of

ASKED = gettext_noop("An organiser of %(event)s asks whether a name on its list is yours.")


def ask(tournament_id: int, organiser: User, walk_in_id: int, username: str, now: datetime) -> None:
    """A member is written to once for an event. An organiser who names themself has agreed."""
    with among_names(tournament_id) as known, at_the_desk(tournament_id, organiser, now) as tournament:
        walk_in = walk_in_of(tournament, walk_in_id)
        people = members_of(tournament.club) if tournament.club else User.objects.members()
        member = people.filter(name_key=name_key(username)).first()
        if member is None or member.pk in blocked_with(organiser.pk):
            raise Refused(
                _("No member whom you can ask has this username. At a club, they must join it first.")
            )
        if walk_in.member_id == member.pk:
            return
        if walk_in.member_id or not walk_in.name:
            raise Refused(_("This name cannot be linked now."))
        # An erased name is in the way only where the member would have two results in one event.
        in_the_way = ~Q(name="") | Q(tournament__in=known.filter(key=walk_in.key).values("tournament"))
        if known.filter(in_the_way, member=member).exclude(key=walk_in.key).exists():
            raise Refused(_("That member is linked to another name. Correct this one to match it."))
        change_names(known.filter(asked=member), asked=None)
        if member == organiser:
            change_names(known.filter(key=walk_in.key), member=member, asked=None)
        else:
            change_names(known.filter(key=walk_in.key), asked=member)
            url, key = reverse("tiles_link", args=[tournament.pk]), f"tournament:{tournament.pk}:link"
            notices.send(member.pk, ASKED, {"event": tournament.name}, url=url, key=key, now=now)


def agree(tournament_id: int, member: User, walk_in_id: int, now: datetime) -> None:
    with among_names(tournament_id) as known:
        walk_in = known.filter(Q(asked=member) | Q(member=member), pk=walk_in_id).first()
        if walk_in is None:
            raise Refused(_("The organiser has taken the question back."))
        change_names(known.filter(key=walk_in.key), member=member, asked=None)


def decline(tournament_id: int, member: User) -> None:
    """Also ends a link that they had agreed to."""
    with among_names(tournament_id) as known:
        change_names(known.filter(asked=member), asked=None)
        change_names(known.filter(member=member), member=None)


def unlink(tournament_id: int, organiser: User, walk_in_id: int, now: datetime) -> None:
    with among_names(tournament_id) as known, at_the_desk(tournament_id, organiser, now) as tournament:
        change_names(known.filter(key=walk_in_of(tournament, walk_in_id).key), member=None, asked=None)


def name_of(tournament: Tournament, member: User) -> WalkIn | None:
    """The one that they are asked about, or have agreed to."""
    return tournament.walk_ins.filter(Q(asked=member) | Q(member=member)).first()


def erase(user: User, now: datetime) -> None:
    """A name that a member had agreed to goes with their account. Its results stay one row of a season."""
    WalkIn.objects.filter(asked=user).update(asked=None)
    names.forget(WalkIn.objects.filter(member=user))


def export(user: User) -> list[dict[str, Any]]:
    return [
        {
            "event": each.tournament.name,
            "url": each.tournament.get_absolute_url(),
            "name": each.name,
            "has_agreed": each.member_id == user.pk,
            "rank": each.entry.rank,
        }
        for each in WalkIn.objects.filter(Q(asked=user) | Q(member=user)).select_related(
            "tournament", "entry"
        )
    ]
