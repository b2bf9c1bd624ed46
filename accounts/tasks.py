from celery import shared_task
from django.contrib.sessions.models import Session
from django.utils import timezone

import accounts.moderation.tasks  # noqa: F401
from accounts import notices
from accounts.breaks import forget_ended_breaks
from accounts.erasure import remove_idle_guests
from accounts.models import Invitation


@shared_task
def tidy_up() -> None:
    """Drop whatever has outlived its use."""
    now = timezone.now()
    Session.objects.filter(expire_date__lt=now).delete()
    Invitation.objects.filter(expires_at__lte=now).delete()
    notices.delete_old(now)
    forget_ended_breaks(now)
    remove_idle_guests(now)
