from celery import shared_task
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import mail, notices
from accounts.clubs import entry
from accounts.membership.erasure import remove_idle_guests
from accounts.models import Invitation
from accounts.moderation.members import forget_addresses
from accounts.reach import browsers, calling, pushing
from accounts.standing.breaks import forget_ended_breaks


@shared_task
def send_mail() -> None:
    mail.send_due(timezone.now)


@shared_task
def find_calls(*kinds: str) -> None:
    for kind in kinds:
        calling.look(kind, timezone.now())


@shared_task
def send_pushes() -> None:
    pushing.send_due(timezone.now)


@shared_task
def tidy_up() -> None:
    """Drop whatever has outlived its use."""
    now = timezone.now()
    Session.objects.filter(expire_date__lt=now).delete()
    Invitation.objects.filter(expires_at__lte=now).delete()
    notices.delete_old(now)
    entry.delete_old(now)
    browsers.drop_signed_out()
    calling.forget_old(now)
    mail.drop_expired(now)
    forget_ended_breaks(now)
    forget_addresses(now)
    remove_idle_guests(now)
