from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import Case, F, Value, When
from django.db.models.functions import Concat

import accounts.faces

PICTURES = "cat dog gull owl fox bear rabbit fish turtle tea coffee simit melon tulip tile".split()
COLOURS = "red orange olive teal sky indigo purple pink".split()


def _in_turn(words: list[str], remainder: str) -> Case:
    return Case(*(When(**{remainder: number}, then=Value(word)) for number, word in enumerate(words)))


def give_faces(apps: Apps, schema_editor: object) -> None:
    users = apps.get_model("accounts", "User").objects
    users.filter(is_deleted=True).update(face="")
    turns = users.filter(is_deleted=False).alias(picture=F("pk") % len(PICTURES), colour=F("pk") % len(COLOURS))
    turns.update(face=Concat(_in_turn(PICTURES, "picture"), Value("-"), _in_turn(COLOURS, "colour")))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0008_former_addresses")]

    operations = [
        migrations.AddField(
            "user",
            "face",
            models.CharField(
                blank=True, db_default="", default=accounts.faces.first_face, max_length=24, verbose_name="face"
            ),
        ),
        migrations.AddField(
            "user",
            "nickname",
            models.CharField(blank=True, db_default="", default="", max_length=20, verbose_name="friendly name"),
        ),
        migrations.AddField(
            "user",
            "room_name",
            models.CharField(
                blank=True, db_default="", default="", max_length=20, verbose_name="name in private rooms"
            ),
        ),
        migrations.AddField("user", "takes_treats", models.BooleanField(db_default=True, default=True)),
        migrations.RunPython(give_faces, migrations.RunPython.noop),
    ]
