"""A club's members: coming in, going, and their roles."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.clubs import limits, rights
from accounts.clubs.changes import changing, locked, require, tell
from accounts.clubs.rights import Role
from accounts.models import Club, ClubOutsider, User
from accounts.plumbing.providers import ask_each
from accounts.plumbing.refusals import Refused
from accounts.plumbing.sockets import recheck_on_commit

_APPOINTED: dict[str, str] = {
    Role.OWNER: gettext_noop("You are now the owner of %(club)s."),
    Role.ORGANISER: gettext_noop("You are now an organiser of %(club)s."),
    Role.MEMBER: gettext_noop("You are no longer an organiser of %(club)s."),
}


def admit(club: Club, user: User, now: datetime, role: str = Role.MEMBER) -> None:
    """Make a member, within the limits. Whether they are welcome is the caller's to say."""
    with changing(club, now, about=user) as club:
        if rights.role_of(club, user):
            return
        if user.is_guest or not user.is_active or user.is_banned:
            raise Refused(_("Only a member of the site can join a club."))
        if rights.clubs_of(user).count() >= limits.MOST_JOINED:
            message = _("A member can be in %(most)d clubs at most.")
            raise Refused(message % {"most": limits.MOST_JOINED})
        if rights.members_of(club).count() >= limits.MOST_MEMBERS:
            raise Refused(_("This club is full: it has %(most)d members.") % {"most": limits.MOST_MEMBERS})
        club.outsiders.filter(user=user).delete()
        club.memberships.create(user=user, role=role, joined_at=now)


@transaction.atomic
def leave(club: Club, user: User, now: datetime) -> None:
    """Also take back a request to join, or decline an invitation."""
    ask_each("HOLD_PLAYER", user, now)
    club = locked(club.pk)
    own = club.outsiders.filter(user=user)
    own.filter(state=ClubOutsider.State.ASKING).delete()
    own.filter(state=ClubOutsider.State.INVITED).update(state=ClubOutsider.State.DECLINED, since=now)
    if rights.role_of(club, user) == Role.OWNER and club.shut_at is None:
        raise Refused(_("Hand the club over first, or close it down."))
    _drop(club, user, now)


def remove(club: Club, organiser: User, user: User, now: datetime) -> None:
    """They stay out until they are invited again. Only the owner removes an organiser."""
    with changing(club, now, about=user) as club:
        role = rights.role_of(club, user)
        require(club, organiser, [Role.OWNER] if role in rights.RUNNERS else rights.RUNNERS)
        if role == Role.OWNER:
            raise Refused(_("Hand the club over first, or close it down."))
        if _drop(club, user, now):
            club.outsiders.create(user=user, state=ClubOutsider.State.REMOVED, since=now)
            told = gettext_noop("You have been removed from %(club)s.")
            tell(club, [user.pk], told, f"removed:{now.date()}", now, url="")


def appoint(club: Club, owner: User, user: User, role: str, now: datetime) -> None:
    """An owner who hands the club over stays on as an organiser."""
    with changing(club, now, about=user) as club:
        require(club, owner, [Role.OWNER])
        held = rights.role_of(club, user)
        if not held:
            raise Refused(_("That player is not a member of this club."))
        if held == role:
            return
        if held == Role.OWNER:
            raise Refused(_("Hand the club over first, or close it down."))
        if role == Role.OWNER:
            check_may_own(user)
            club.memberships.filter(user=owner).update(role=Role.ORGANISER)
        give_role(club, user.pk, role, now)


def give_role(club: Club, user_id: int, role: str, now: datetime) -> None:
    club.memberships.filter(user=user_id).update(role=role)
    tell(club, [user_id], _APPOINTED[role], f"{role}:{now.date()}", now)


def check_may_own(user: User) -> None:
    if rights.clubs_of(user, [Role.OWNER]).count() >= limits.MOST_OWNED:
        raise Refused(_("A member can own %(most)d clubs at most.") % {"most": limits.MOST_OWNED})


def _drop(club: Club, user: User, now: datetime) -> bool:
    if not club.memberships.filter(user=user).delete()[0]:
        return False
    club.outsiders.filter(invited_by=user, state=ClubOutsider.State.INVITED).delete()
    ask_each("ON_CLUB_LEFT", club, user, now)
    recheck_on_commit(user.pk)
    return True
