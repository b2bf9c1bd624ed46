from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0013_notifications")]

    operations = [
        migrations.AlterField(
            model_name="mail",
            name="fault",
            field=models.CharField(
                blank=True,
                choices=[("delayed", "Delayed"), ("deferred", "Deferred"), ("refused", "Refused")],
                max_length=8,
            ),
        ),
    ]
