"""The rule sets that a member keeps under names."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import name_key
from tables.choosing.choice import Choice
from tables.models import RuleSet
from tables.refusals import Refused
from tables.store import locks

MOST_SETS = 20


def sets_of(user: User | None) -> list[RuleSet]:
    if user is None or user.is_guest:
        return []
    return sorted(RuleSet.objects.filter(owner=user), key=lambda each: name_key(each.name))


@transaction.atomic
def save(user: User, name: str, choice: Choice, now: datetime) -> None:
    """Saving the same again changes nothing, and other rules never replace those that have the name."""
    # A deletion takes this lock too, so no set outlives its owner.
    locks.lock_players([user.pk])
    if not User.objects.filter(pk=user.pk, is_deleted=False).exists():
        raise Refused(_("This account is closed."))
    kept = sets_of(user)
    for each in kept:
        if name_key(each.name) == name_key(name):
            if Choice.of(each) == choice:
                return
            message = _("You have other rules called “%(name)s”. Choose another name, or delete those first.")
            raise Refused(message % {"name": each.name})
    if len(kept) >= MOST_SETS:
        raise Refused(_("You can keep %(most)d rule sets. Delete one first.") % {"most": MOST_SETS})
    RuleSet.objects.create(owner=user, name=name, saved_at=now, **choice.columns)


def erase(user: User, now: datetime) -> None:
    RuleSet.objects.filter(owner=user).delete()


def export(user: User) -> list[object]:
    return list(
        RuleSet.objects.filter(owner=user).order_by("pk").values("name", "rules", "turn_seconds", "saved_at")
    )
