"""What `accounts` asks about careers when a member downloads their data or leaves."""

from datetime import datetime

from django.forms import model_to_dict

from accounts.models import User
from tables.models.careers import Career


def erase(user: User, now: datetime) -> None:
    Career.objects.filter(user=user).delete()


def export(user: User) -> list[dict[str, object]]:
    return [
        model_to_dict(career, exclude=["id", "user"])
        | {
            "history": [
                {"table": rated.table_id, "at": rated.at.isoformat(), "rating": rated.rating}
                for rated in career.history.order_by("at", "pk")
            ]
        }
        for career in Career.objects.filter(user=user).order_by("family")
    ]
