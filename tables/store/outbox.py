"""How tables tell the apps above them that a match has ended.

A row is written for each handler in the match's last transaction. A handler then runs in the transaction
that deletes its row, so its work in the database happens once, whatever dies and however often it is sent.
"""

import logging
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.module_loading import import_string

from accounts.plumbing.compiled import compiled
from tables.models import Dispatch, Table
from tables.store import rows

logger = logging.getLogger(__name__)

BATCH = 200
RETRY = timedelta(seconds=10)


def post(table: Table, now: datetime) -> None:
    rows.insert_each([Dispatch(table=table, handler=each, due_at=now) for each in settings.ON_MATCH_ENDED])


def deliver(now: datetime) -> None:
    for pk in _due(now):
        try:
            _deliver(pk, now)
        except Exception:
            Dispatch.objects.filter(pk=pk).update(due_at=now + RETRY)
            logger.exception("Dispatch %s failed, and will be tried again.", pk)


@compiled
def _due(now: datetime) -> QuerySet[Dispatch, int]:
    return Dispatch.objects.filter(due_at__lte=now).order_by("pk").values_list("pk", flat=True)[:BATCH]


@compiled
def _claimed(pk: int) -> QuerySet[Dispatch]:
    return (
        Dispatch.objects.select_for_update(skip_locked=True, of=["self"])
        .select_related("table")
        .filter(pk=pk)
    )


@transaction.atomic
def _deliver(pk: int, now: datetime) -> None:
    for dispatch in _claimed(pk):
        import_string(dispatch.handler)(dispatch.table, now)
        dispatch.delete()
