import pytest
from django.contrib.auth.models import Group, Permission
from django.urls import reverse

from accounts.models import StaffAct, User
from accounts.moderation.roles import RIGHTS, Role, appoint, dismiss, make_groups
from tests.accounts.moderation.staff import at_the_desk
from tests.accounts.people import guest, member

pytestmark = pytest.mark.django_db


def change_role(desk, user, role, change="give"):
    form = {"action": "change_role", "_selected_action": user.pk, "confirmed": "1"}
    desk.post(reverse("admin:accounts_user_changelist"), form | {"role": role.value, "change": change})
    return set(user.groups.values_list("name", flat=True))


@pytest.mark.parametrize("role", Role)
def test_a_new_site_has_each_group_with_just_its_rights(role):
    user = member()
    appoint(user, role)
    assert user.get_all_permissions() == RIGHTS[role]
    assert (user.is_staff, user.is_superuser) == (role != Role.ORGANISER, False)


def test_migrating_takes_back_a_right_that_was_added_to_a_group():
    moderators = Group.objects.get(name=Role.MODERATOR)
    moderators.permissions.add(Permission.objects.get(codename="change_user"))
    make_groups()
    assert not moderators.permissions.filter(codename="change_user").exists()


def test_a_guest_has_no_role():
    with pytest.raises(ValueError, match="Only a member"):
        appoint(guest(), Role.ORGANISER)


def test_the_way_into_the_admin_goes_with_the_last_role_of_staff():
    user = member()
    for role in Role:
        appoint(user, role)
    dismiss(user, Role.ADMIN)
    assert user.is_staff
    dismiss(user, Role.MODERATOR)
    assert not User.objects.get(pk=user.pk).is_staff


def test_a_moderator_appoints_nobody_an_admin_no_admin_and_a_superuser_anybody():
    moderator, admin, owner, user = at_the_desk(), at_the_desk(Role.ADMIN), at_the_desk(None), member()
    assert change_role(moderator, user, Role.ORGANISER) == set()
    assert change_role(admin, user, Role.ADMIN) == set()
    assert change_role(admin, user, Role.MODERATOR) == {"Moderators"}
    assert change_role(owner, user, Role.ADMIN) == {"Moderators", "Admins"}
    assert change_role(admin, user, Role.MODERATOR, "take") == {"Moderators", "Admins"}
    assert [line.reason for line in StaffAct.objects.order_by("pk") if line.act == "Changed"] == [
        "Joined Moderators.",
        "Joined Admins.",
    ]


def test_an_admin_cannot_raise_rights_through_the_form_of_a_user():
    admin, user = at_the_desk(Role.ADMIN), member()
    rights = {"is_active": "on", "is_superuser": "on", "groups": Group.objects.get(name=Role.ADMIN).pk}
    for each in (user, admin.user):
        admin.post(
            reverse("admin:accounts_user_change", args=[each.pk]), rights | {"username": each.username}
        )
    assert (User.objects.filter(is_superuser=True).count(), user.groups.count()) == (0, 0)
