"""The ways into a club: walking in, asking, and being invited."""

from datetime import datetime

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import notices
from accounts.clubs import limits, members, rights, texts
from accounts.clubs.changes import changing, ids_of, require, tell
from accounts.clubs.rights import Role
from accounts.models import Club, ClubOutsider, User
from accounts.plumbing.refusals import Refused
from accounts.social.friends import blocked_with

State = ClubOutsider.State


def _lasting(now: datetime) -> Q:
    return Q(state=State.REMOVED) | Q(since__gt=now - limits.ANSWER_LASTS)


def outsiders(now: datetime) -> QuerySet[ClubOutsider]:
    return ClubOutsider.objects.filter(_lasting(now), user__is_active=True, user__is_banned=False)


def delete_old(now: datetime) -> None:
    ClubOutsider.objects.exclude(_lasting(now)).delete()


def state_of(club: Club, user: rights.Visitor, now: datetime) -> str:
    """A `State`, or an empty text."""
    if not isinstance(user, User):
        return ""
    return outsiders(now).filter(club=club, user=user).values_list("state", flat=True).first() or ""


def join(club: Club, user: User, now: datetime) -> bool:
    """Come in, or else ask to. Says whether the user is a member now."""
    if club.access == Club.Access.APPROVAL and not limits.REQUESTS.allows(user.pk):
        raise Refused(_("You have asked to join many clubs today. Try again tomorrow."))
    with changing(club, now, about=user) as club:
        if rights.role_of(club, user):
            return True
        check_is_welcome(club, user, now)
        if club.is_open or state_of(club, user, now) == State.INVITED:
            members.admit(club, user, now)
            return True
        if club.access == Club.Access.INVITATION:
            raise Refused(_("This club takes members by invitation only."))
        _note(club, user, State.ASKING, now)
        told, key = gettext_noop("%(name)s asks to join %(club)s."), f"asks:{user.pk}:{now.date()}"
        url = reverse("club_members", args=[club.pk])
        tell(club, ids_of(club, rights.RUNNERS), told, key, now, author=user, url=url)
        return False


def check_is_welcome(club: Club, user: User, now: datetime) -> None:
    """A block is not named as the reason."""
    is_turned_away = state_of(club, user, now) in (State.REMOVED, State.REFUSED)
    if is_turned_away or user.is_shut_out(now) or _is_kept_from_owner(club, user):
        raise Refused(_("You cannot join this club."))


def answer(club: Club, organiser: User, user: User, now: datetime, *, is_yes: bool) -> None:
    with changing(club, now, about=user) as club:
        require(club, organiser)
        if state_of(club, user, now) != State.ASKING:
            if is_yes != bool(rights.role_of(club, user)):
                raise Refused(_("That request has been answered already, or taken back."))
            return
        if is_yes:
            members.admit(club, user, now)
            told = gettext_noop("You are now a member of %(club)s.")
        else:
            _note(club, user, State.REFUSED, now)
            told = gettext_noop("%(club)s has said no to your request to join.")
        tell(club, [user.pk], told, f"answer:{is_yes}:{now.date()}", now)


def invite(club: Club, organiser: User, user: User, now: datetime) -> None:
    """It undoes a removal or a refusal. Its message holds no word that the sender chose."""
    require(club, organiser)
    texts.check_may_write(organiser, now)
    if not limits.INVITATIONS.allows(organiser.pk):
        raise Refused(_("You have sent many invitations today. Give people the club's link instead."))
    with changing(club, now, about=user) as club:
        state, about = state_of(club, user, now), {"name": user.username}
        if rights.role_of(club, user):
            raise Refused(_("%(name)s is a member already.") % about)
        if state == State.INVITED:
            return
        if state == State.ASKING:
            answer(club, organiser, user, now, is_yes=True)
            return
        if (
            state == State.DECLINED
            or organiser.pk in blocked_with(user.pk)
            or _is_kept_from_owner(club, user)
        ):
            raise Refused(_("%(name)s cannot be invited at the moment.") % about)
        _note(club, user, State.INVITED, now, organiser)
        told, key = (
            gettext_noop("%(name)s invites you to a club."),
            f"club-invitation:{organiser.pk}:{now.date()}",
        )
        notices.send(user.pk, told, {"name": organiser.username}, url=reverse("clubs"), key=key, now=now)


def uninvite(club: Club, organiser: User, user: User, now: datetime) -> None:
    with changing(club, now) as club:
        require(club, organiser)
        club.outsiders.filter(user=user, state=State.INVITED).delete()


def _is_kept_from_owner(club: Club, user: User) -> bool:
    return club.memberships.filter(role=Role.OWNER, user__in=blocked_with(user.pk)).exists()


def _note(club: Club, user: User, state: str, now: datetime, invited_by: User | None = None) -> None:
    club.outsiders.update_or_create(
        user=user, defaults={"state": state, "since": now, "invited_by": invited_by}
    )
