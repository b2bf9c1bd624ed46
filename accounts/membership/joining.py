"""Becoming a member. Every way in ends at `pass_gate`."""

from datetime import date, datetime

from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.age import is_adult
from accounts.gate import Barred
from accounts.models import User
from accounts.moderation.members import resume_sanctions
from accounts.plumbing.providers import ask_each
from accounts.standing.breaks import resume_break


@transaction.atomic
def pass_gate(user: User, born: date, now: datetime) -> None:
    """Record the date of birth and the acceptance of the terms, and welcome the member, once."""
    if not is_adult(born, now):
        raise Barred(_("Istaka is for adults of 18 and over."))
    waiting = User.objects.filter(pk=user.pk, terms_accepted_at=None)
    if waiting.update(date_of_birth=born, terms_accepted_at=now):
        user.date_of_birth, user.terms_accepted_at = born, now
        resume_break(user, now)
        ask_each("ON_MEMBER_JOINED", user, now)
        resume_sanctions(user, now)


@transaction.atomic
def rename_seats(guest: User, name: str, now: datetime) -> None:
    """Call it before a joining guest's row is locked, because tables are always locked before users."""
    ask_each("ON_NAME_CHANGE", User(pk=guest.pk, username=name, face=guest.face), now)
    # That has waited for any other tab in which they were joining.
    transaction.set_rollback(not User.objects.filter(pk=guest.pk, is_guest=True, is_active=True).exists())


@transaction.atomic
def create_member(name: str, email: str, password_hash: str | None, born: date, now: datetime) -> User:
    """A member with a confirmed address, for commands that fill a site. The name may be a reserved one."""
    user = User(username=User.normalize_username(name), email=email.lower(), date_joined=now)
    user.password = password_hash or make_password(None)
    user.save()
    EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=True)
    pass_gate(user, born, now)
    return user
