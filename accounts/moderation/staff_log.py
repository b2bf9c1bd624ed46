"""The log of every staff act, which the database itself refuses to edit."""

from datetime import datetime

from django.db.models import Model

from accounts.models import StaffAct, User
from accounts.triggers import Trigger, TriggerSet

_TABLE = "accounts_staffact"
_FINAL = "The staff log is append-only"

GUARDS = TriggerSet(
    Trigger("staff_log_no_update", "BEFORE UPDATE", _TABLE, _FINAL),
    Trigger("staff_log_no_delete", "BEFORE DELETE", _TABLE, _FINAL),
    Trigger("staff_log_no_truncate", "BEFORE TRUNCATE", _TABLE, _FINAL),
    # SQLite's REPLACE deletes a row without firing its triggers.
    Trigger(
        "staff_log_no_replace",
        "BEFORE INSERT",
        _TABLE,
        _FINAL,
        "EXISTS (SELECT 1 FROM accounts_staffact WHERE id = NEW.id)",
    ),
)


def record(
    staff: User, act: str, target: Model, reason: str, now: datetime, *, player_id: int | None = None
) -> StaffAct:
    """Write one line, in the transaction of the act itself.

    `act` is a few English words marked with `gettext_noop`, such as "Voided". The player whom it concerns
    is the target, or the target's `user`, unless `player_id` names one.
    """
    player_id = player_id or (target.pk if isinstance(target, User) else getattr(target, "user_id", None))
    return StaffAct.objects.create(
        at=now,
        staff=staff,
        act=act[:100],
        target_type=target._meta.label_lower,
        target_id=str(target.pk),
        target_text="" if player_id else str(target)[:200],
        player_id=player_id,
        reason=reason,
    )
