"""The ready-made groups, each with the least rights that do its job."""

from enum import StrEnum

from django.contrib.auth.models import Group, Permission
from django.db import DEFAULT_DB_ALIAS, transaction

from accounts.models import StandardRights, User


class Role(StrEnum):
    """The value is the name of the group."""

    ORGANISER = "Organisers"
    MODERATOR = "Moderators"
    ADMIN = "Admins"


STAFF_ROLES = (Role.MODERATOR, Role.ADMIN)


def _rights(app: str, codenames: str) -> frozenset[str]:
    return frozenset(f"{app}.{codename}" for codename in codenames.split())


_ORGANISER = _rights("tournaments", "add_tournament")
_MODERATOR = frozenset().union(
    _rights("accounts", "view_report settle_report view_sanction give_sanction view_appeal judge_appeal"),
    _rights("accounts", "view_club moderate_club"),
    _rights("tables", "view_table void_table view_flag judge_flag"),
)
_ADMIN = _MODERATOR.union(
    _ORGANISER,
    _rights("accounts", "view_user change_user appoint_user view_staffact view_organiserrequest"),
    _rights("economy", "view_tier change_tier view_terms change_terms"),
    _rights("economy", "view_account view_entry view_supply correct_wallet"),
    _rights("tables", "view_filteredword add_filteredword change_filteredword delete_filteredword"),
    _rights("tables", "view_rewards change_rewards"),
    _rights("config", "view_figures run_site view_banner add_banner change_banner"),
    _rights("config", "view_enquiry answer_enquiry"),
    _rights("leagues", "view_week view_group view_membership"),
    _rights("tournaments", "view_tournament view_entry view_act fund_tournament confirm_prizes"),
)
RIGHTS = {Role.ORGANISER: _ORGANISER, Role.MODERATOR: _MODERATOR, Role.ADMIN: _ADMIN}


def make_groups(using: str = DEFAULT_DB_ALIAS) -> None:
    """Give and take only what `RIGHTS` has gained or lost since the last `migrate`, so that edits stay."""
    known = Permission.objects.using(using).values_list("content_type__app_label", "codename", "pk")
    ids = {f"{app}.{codename}": pk for app, codename, pk in known}
    for role, rights in RIGHTS.items():
        with transaction.atomic(using):
            group, is_new = Group.objects.using(using).get_or_create(name=role.value)
            standard, _is_new = StandardRights.objects.using(using).get_or_create(pk=role.value)
            before = set() if is_new else ids.keys() & standard.rights
            after = ids.keys() & rights
            group.permissions.add(*(ids[right] for right in after - before))
            group.permissions.remove(*(ids[right] for right in before - after))
            standard.rights = sorted(after)
            standard.save()


@transaction.atomic
def appoint(user: User, role: Role) -> None:
    """Put a member in a group. Moderators and admins become staff; organisers do not."""
    if user.is_guest or user.is_deleted:
        raise ValueError("Only a member can have a role.")
    user.groups.add(Group.objects.get(name=role.value))
    if role in STAFF_ROLES:
        user.is_staff = True
        user.save(update_fields=["is_staff"])


@transaction.atomic
def dismiss(user: User, role: Role) -> None:
    """Take a role away, and with the last one of staff, the way into the admin."""
    user.groups.remove(Group.objects.get(name=role.value))
    other_groups = user.groups.exclude(name=Role.ORGANISER.value)
    if role in STAFF_ROLES and not (user.is_superuser or other_groups.exists()):
        user.is_staff = False
        user.save(update_fields=["is_staff"])
