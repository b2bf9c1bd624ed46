"""Deleting an account, and clearing away guests."""

import logging
from datetime import datetime, timedelta

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import ProtectedError, Q, RestrictedError
from django.utils.translation import gettext as _

from accounts import notices
from accounts.models import Block, Friendship, Invitation, User
from accounts.moderation.forgetting import forget_reasons
from accounts.plumbing.providers import ask_each
from accounts.standing.breaks import email_digest

logger = logging.getLogger(__name__)

GUESTS_KEPT_FOR = timedelta(days=30)
GUESTS_AT_ONCE = 500


@transaction.atomic
def erase(user_id: int, now: datetime) -> None:
    """Strip a user of all that says who they were. The row stays, for the ledger and others' records."""
    user = User.objects.get(pk=user_id)
    if user.is_deleted:
        return
    ask_each("ON_WITHDRAWAL", user, now)
    # That has waited for any break, ban or deletion that was under way.
    user.refresh_from_db()
    if user.is_deleted:
        return
    _anonymise(user, now)
    ask_each("ON_ERASURE", user, now)
    # Only now, because tables and wallets are always locked before users.
    user.save()
    _cut_ties(user)
    forget_reasons(User.objects.filter(pk=user.pk), now)


@transaction.atomic
def remove_guest(user_id: int, now: datetime) -> None:
    """Erase a guest, and drop the row too unless another app protects it."""
    erase(user_id, now)
    try:
        User.objects.get(pk=user_id, is_guest=True).delete()
    except (ProtectedError, RestrictedError):
        logger.debug("Guest %d stays as an anonymous row", user_id)


def remove_idle_guests(now: datetime) -> int:
    """Remove a batch of guests who have not been seen for a long time, and say how many."""
    cutoff = now - GUESTS_KEPT_FOR
    unseen = Q(last_seen__lt=cutoff) | Q(last_seen=None, date_joined__lt=cutoff)
    idle = User.objects.filter(unseen, is_guest=True, is_deleted=False)
    removed = 0
    for user_id in idle.values_list("pk", flat=True)[:GUESTS_AT_ONCE]:
        try:
            with transaction.atomic():
                if idle.filter(pk=user_id).exists():
                    remove_guest(user_id, now)
                    removed += 1
        except Exception:
            logger.exception("Guest %d could not be removed; the others go on", user_id)
    return removed


def _anonymise(user: User, now: datetime) -> None:
    if user.is_on_break(now) and user.email:
        user.break_email = email_digest(user.email)
    else:
        user.break_until = None
    user.username = _("Deleted %(number)d") % {"number": user.pk}
    user.email = user.frame = user.felt = user.title = user.language = ""
    user.face = user.nickname = user.room_name = ""
    user.date_of_birth = user.terms_accepted_at = user.last_seen = user.last_login = user.vip_until = None
    user.xp = 0
    user.is_active = user.is_staff = user.is_superuser = False
    user.is_deleted = True
    user.set_unusable_password()


def _cut_ties(user: User) -> None:
    # The admin's history quotes each object by its text, which is the name or the address.
    for model in (EmailAddress, SocialAccount, Authenticator):
        rows = model.objects.filter(user=user)
        _rename_in_admin_history(model._meta.label_lower, list(rows.values_list("pk", flat=True)), user)
        rows.delete()
    _rename_in_admin_history(User._meta.label_lower, [user.pk], user)
    either = Q(sender=user) | Q(recipient=user)
    Friendship.objects.filter(either).delete()
    Invitation.objects.filter(either).delete()
    Block.objects.filter(Q(blocker=user) | Q(blocked=user)).delete()
    notices.erase(user)
    user.groups.clear()
    user.user_permissions.clear()


def _rename_in_admin_history(label: str, ids: list[int], user: User) -> None:
    app, model = label.split(".")
    entries = LogEntry.objects.filter(content_type__app_label=app, content_type__model=model)
    entries.filter(object_id__in=[str(each) for each in ids]).update(object_repr=user.username)
