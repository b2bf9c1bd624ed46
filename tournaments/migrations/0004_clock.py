from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tournaments', '0003_unlink_addresses_and_keep_openings'),
    ]

    operations = [
        migrations.AddField(
            model_name='tournament',
            name='turn_seconds',
            field=models.PositiveSmallIntegerField(blank=True, null=True, verbose_name='seconds for a turn'),
        ),
    ]
