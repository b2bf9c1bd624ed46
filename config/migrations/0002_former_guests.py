"""A member who was dealt a hand before signing up came as a guest, no later than that deal."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef, Subquery


def find_former_guests(apps: Any, _editor: Any) -> None:
    seats = apps.get_model("tables", "Seat").objects
    earlier = seats.filter(user=OuterRef("pk"), table__started_at__lt=OuterRef("date_joined"))
    first = earlier.order_by("table__started_at").values("table__started_at")[:1]
    members = apps.get_model("accounts", "User").objects.filter(is_guest=False, guest_since=None)
    members.filter(Exists(earlier)).update(guest_since=Subquery(first))


class Migration(migrations.Migration):
    dependencies = [
        ("config", "0001_initial"),
        ("accounts", "0011_guests_who_joined"),
        ("tables", "0015_deal_of_the_day"),
    ]

    operations = [migrations.RunPython(find_former_guests, migrations.RunPython.noop)]
