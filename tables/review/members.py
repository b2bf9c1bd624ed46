"""What `accounts` asks about reviews when a member downloads their data or leaves."""

from datetime import datetime

from accounts.models import User
from tables.models.review import Review, Share


def erase(user: User, now: datetime) -> None:
    Review.objects.filter(seat__user=user).delete()
    Share.objects.filter(seat__user=user).delete()


def export(user: User) -> dict[str, object]:
    reviews = Review.objects.filter(seat__user=user).order_by("pk").values_list("seat__table", "findings")
    shares = Share.objects.filter(seat__user=user).order_by("pk").values_list("seat__table", flat=True)
    return {
        "reviews": [{"table": table, "findings": findings} for table, findings in reviews],
        "shared_tables": list(shares),
    }
