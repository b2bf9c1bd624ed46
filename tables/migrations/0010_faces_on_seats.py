from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Case, F, OuterRef, Subquery, Value, When

OF_BOTS = (
    "fox-sky tea-pink owl-olive cat-indigo gull-red simit-teal dog-purple tulip-orange bear-sky "
    "coffee-red rabbit-teal"
).split()


def dress_seats(apps: Apps, schema_editor: object) -> None:
    seats = apps.get_model("tables", "Seat").objects
    user = apps.get_model("accounts", "User").objects.filter(pk=OuterRef("user"))
    seats.filter(user__is_deleted=False, user__is_banned=False).update(
        face=Subquery(user.values("face")), guest=Subquery(user.values("is_guest"))
    )
    bots = seats.filter(control="bot").alias(turn=F("pk") % len(OF_BOTS))
    bots.update(face=Case(*(When(turn=turn, then=Value(face)) for turn, face in enumerate(OF_BOTS))))


class Migration(migrations.Migration):
    dependencies = [("tables", "0009_faces_and_treats")]

    operations = [migrations.RunPython(dress_seats, migrations.RunPython.noop)]
