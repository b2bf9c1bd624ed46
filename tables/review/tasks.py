from celery import shared_task
from django.utils import timezone

from tables.review import reviews


@shared_task
def review_hands() -> None:
    reviews.work(timezone.now)
