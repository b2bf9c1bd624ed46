from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone


def have_rooms_swept(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The sweep then finds a stand-in for each host who is gone."""
    rooms = apps.get_model("tables", "Table").objects.using(schema_editor.connection.alias)
    rooms.filter(kind="private", status="waiting").update(due_at=timezone.now())


class Migration(migrations.Migration):

    dependencies = [
        ('tables', '0003_faults'),
    ]

    operations = [
        migrations.AddField(
            model_name='table',
            name='countdown_ends_at',
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name='table',
            name='drawn',
            field=models.JSONField(db_default={}, default=dict, editable=False),
        ),
        migrations.AddField(
            model_name='table',
            name='host_awaited_until',
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name='table',
            name='stand_in',
            field=models.PositiveBigIntegerField(editable=False, null=True),
        ),
        migrations.RunPython(have_rooms_swept, migrations.RunPython.noop),
    ]
