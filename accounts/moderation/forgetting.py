"""Erasing what was written about a deleted member, once no sanction or report needs it."""

from datetime import datetime

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import CharField, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Cast

from accounts.models import Appeal, Report, Sanction, StaffAct, User

# A sanction's reason is never empty.
ERASED = "—"


def forgotten(users: QuerySet[User], now: datetime) -> QuerySet[User]:
    """The deleted whom no open report or sanction in force concerns, here or at a new account."""
    them, in_force = OuterRef("pk"), Sanction.objects.in_force(now)
    reports = Report.objects.filter(Q(accused=them) | Q(first_accused=them))
    given = StaffAct.objects.filter(
        player=them,
        target_type=Sanction._meta.label_lower,
        target_id__in=in_force.values(id_as_text=Cast("pk", CharField())),
    )
    return users.filter(
        ~Exists(reports.filter(Q(status=Report.Status.OPEN) | Q(sanctions__in=in_force))),
        ~Exists(in_force.filter(user=them)),
        ~Exists(given),
        is_deleted=True,
    )


@transaction.atomic
def forget_reasons(users: QuerySet[User], now: datetime) -> None:
    """Each act, its time and its author stay."""
    gone = forgotten(users, now)
    lines = StaffAct.objects.filter(player__in=gone).exclude(reason="")
    for label, target_id in set(lines.values_list("target_type", "target_id")):
        # Django's own history of an object repeats the reason.
        app, model = label.split(".")
        history = LogEntry.objects.filter(content_type__app_label=app, content_type__model=model)
        history.filter(object_id=target_id).update(change_message="")
    lines.update(reason="")
    Sanction.objects.filter(user__in=gone).exclude(reason=ERASED).update(reason=ERASED)
    Appeal.objects.filter(sanction__user__in=gone).exclude(answer="").update(answer="")
    blank = {"text": "", "note": "", "quoted": ""}
    Report.objects.filter(accused__in=gone).exclude(**blank).update(**blank)
