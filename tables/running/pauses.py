"""While the site deals no new hands, as before maintenance, nobody waits for one with a stake in escrow."""

from collections.abc import Iterable
from datetime import datetime

from accounts.plumbing.providers import ask_each
from tables.models import Status
from tables.play import settlement
from tables.play.changes import changing
from tables.store.live import LiveTable


def why_not_deal(now: datetime) -> str:
    return next(filter(None, ask_each("DEALING_CHECKS", now)), "")


def close_waiting(tables: Iterable[LiveTable]) -> None:
    """Every stake goes back whole."""
    for seen in tables:
        with changing(seen.table.pk, seen.now) as live:
            if live.table.status == Status.WAITING:
                settlement.close(live)
