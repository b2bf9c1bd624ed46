"""Who belongs to a club, who runs it, and who may see inside. A banned member counts as none."""

from collections.abc import Collection

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet

from accounts.models import Club, ClubMember, User

Role = ClubMember.Role
Visitor = User | AnonymousUser | None
RUNNERS = (Role.OWNER, Role.ORGANISER)


def memberships() -> QuerySet[ClubMember]:
    return ClubMember.objects.filter(user__is_active=True, user__is_banned=False)


def role_of(club: Club, user: Visitor) -> str:
    """A `Role`, or an empty text for an outsider."""
    if not isinstance(user, User) or user.is_guest:
        return ""
    return memberships().filter(club=club, user=user).values_list("role", flat=True).first() or ""


def belongs(club: Club, user: Visitor) -> bool:
    """Whether the user may take part: a member, of a club that is not shut."""
    return club.shut_at is None and bool(role_of(club, user))


def organises(club: Club, user: Visitor) -> bool:
    return club.shut_at is None and role_of(club, user) in RUNNERS


def sees(club: Club | None, user: Visitor) -> bool:
    """Whether the user may see what is the club's. What is no club's is not hidden here."""
    return club is None or club.is_open or bool(role_of(club, user))


def hides(club_id: int | None, user_id: int | None) -> bool:
    """The opposite of `sees`, for where only the ids are at hand."""
    if club_id is None:
        return False
    seen = Q(access=Club.Access.OPEN, shut_at=None) | Q(
        pk__in=memberships().filter(user=user_id).values("club")
    )
    return not Club.objects.filter(seen, pk=club_id).exists()


def seen_by(user: Visitor | int, field: str = "club") -> Q:
    """`sees`, as a filter on rows whose `field` leads to a club or to none."""
    seen = Q(**{f"{field}__isnull": True}) | Q(
        **{f"{field}__access": Club.Access.OPEN, f"{field}__shut_at__isnull": True}
    )
    if not isinstance(user, User | int):
        return seen
    return seen | Q(**{f"{field}__in": memberships().filter(user=user).values("club")})


def roles_among(club_id: int, user_ids: Collection[int]) -> dict[int, str]:
    """The roles of those who are members, in one query, for all the readers of a live part."""
    return dict(memberships().filter(club=club_id, user__in=user_ids).values_list("user", "role"))


def clubs_of(user: User, roles: Collection[str] = tuple(Role)) -> QuerySet[Club]:
    """The user's clubs that are not shut."""
    own = memberships().filter(user=user, role__in=roles)
    return Club.objects.filter(pk__in=own.values("club"), shut_at=None).order_by("name_key", "pk")


def members_of(club: Club, roles: Collection[str] = tuple(Role)) -> QuerySet[User]:
    return User.objects.members().filter(club_memberships__club=club, club_memberships__role__in=roles)
