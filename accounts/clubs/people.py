"""What becomes of a member's clubs at a ban, a block or a deletion, and what they download of them."""

from datetime import datetime
from typing import Any

from django.db.models import F, Q

from accounts.clubs import founding, members, rights
from accounts.clubs.changes import locked
from accounts.clubs.rights import Role
from accounts.models import ClubAnnouncement, ClubArrival, ClubMember, ClubOutsider, OrganiserRequest, User

State = ClubOutsider.State


def step_down(user: User, now: datetime) -> None:
    """A banned or deleted owner's club goes to its longest-standing organiser, or else member."""
    if not (user.is_banned or user.is_deleted):
        return
    ClubOutsider.objects.filter(invited_by=user, state=State.INVITED).delete()
    owned = ClubMember.objects.filter(user=user, role=Role.OWNER, club__shut_at=None)
    for club_id in sorted(owned.values_list("club", flat=True)):
        club = locked(club_id)
        if not owned.filter(club=club).update(role=Role.MEMBER):
            continue
        others = rights.memberships().filter(club=club).exclude(user=user)
        ranked = others.alias(is_plain=Q(role=Role.MEMBER)).order_by("is_plain", "joined_at", "pk")
        if heir := ranked.first():
            members.give_role(club, heir.user_id, Role.OWNER, now)
        else:
            founding.shut(club, now)


def part(blocker: User, blocked: User, now: datetime) -> None:
    """A block ends an invitation between the two, and any way of either into a club that the other owns."""
    for one, other in ((blocker, blocked), (blocked, blocker)):
        theirs = Q(invited_by=other) | Q(club__in=rights.clubs_of(other, [Role.OWNER]).values("pk"))
        ClubOutsider.objects.filter(theirs, user=one, state__in=[State.ASKING, State.INVITED]).delete()


def erase(user: User, now: datetime) -> None:
    step_down(user, now)
    for model in (ClubMember, ClubOutsider, ClubArrival, OrganiserRequest):
        model.objects.filter(user=user).delete()
    ClubOutsider.objects.filter(invited_by=user).update(invited_by=None)
    ClubAnnouncement.objects.filter(author=user).delete()


def export(user: User) -> dict[str, Any]:
    named = {"name": F("club__name")}
    own = ClubMember.objects.filter(user=user).order_by("pk")
    details = {name: F(f"club__{name}") for name in ("description", "emblem", "access", "rules")}
    sent = ClubOutsider.objects.filter(invited_by=user, user__is_banned=False).order_by("pk")
    written = ClubAnnouncement.objects.filter(author=user).order_by("pk")
    asked = OrganiserRequest.objects.filter(user=user)
    return {
        "memberships": list(own.values("role", "joined_at", **named, **details)),
        "requests_and_invitations": list(
            ClubOutsider.objects.filter(user=user).order_by("pk").values("state", "since", **named)
        ),
        "invitations_sent": list(sent.values("since", **named, to=F("user__username"))),
        "announcements": list(written.values("text", "posted_at", **named)),
        "request_to_organise": asked.values("text", "sent_at", "status", "answer", "answered_at").first(),
    }
