from django.apps.registry import Apps
from django.db import migrations

from tables.talk.first_words import FIRST_WORDS


def list_first_words(apps: Apps, schema_editor: object) -> None:
    model = apps.get_model("tables", "FilteredWord")
    model.objects.bulk_create(
        model(word=word, scope=scope) for scope, words in FIRST_WORDS.items() for word in words.split()
    )


class Migration(migrations.Migration):
    dependencies = [("tables", "0001_initial")]

    operations = [migrations.RunPython(list_first_words, migrations.RunPython.noop)]
