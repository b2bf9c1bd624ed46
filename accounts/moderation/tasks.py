from celery import shared_task


@shared_task
def end_sanctions() -> None:
    pass
