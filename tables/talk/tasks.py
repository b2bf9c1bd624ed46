"""Forgetting old talk."""

from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from tables.models.talk import Hush, Treat, VoicePeer
from tables.talk import evidence

KEPT_FOR = timedelta(days=30)


@shared_task
def delete_old_chat() -> None:
    now = timezone.now()
    cutoff = now - KEPT_FOR
    evidence.unheld(now).filter(sent_at__lte=cutoff).delete()
    Hush.objects.filter(seat__table__ended_at__lte=cutoff).delete()
    Treat.objects.filter(sent_at__lte=cutoff).delete()
    VoicePeer.objects.filter(seat__table__ended_at__lte=cutoff).delete()
