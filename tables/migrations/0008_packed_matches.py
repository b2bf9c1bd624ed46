import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tables', '0007_kinds_from_policies'),
    ]

    operations = [
        migrations.CreateModel(
            name='PackedMatch',
            fields=[
                ('table', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='packed', serialize=False, to='tables.table')),
                ('format', models.PositiveSmallIntegerField()),
                ('data', models.BinaryField(null=True)),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.AddField(
            model_name='conductnote',
            name='packed',
            field=models.BinaryField(null=True),
        ),
        migrations.AlterField(
            model_name='conductnote',
            name='conduct',
            field=models.JSONField(null=True),
        ),
    ]
