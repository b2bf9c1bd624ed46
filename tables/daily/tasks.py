from celery import shared_task
from django.utils import timezone

from tables.daily import deals


@shared_task
def make_deals() -> None:
    deals.make_next(timezone.now())
