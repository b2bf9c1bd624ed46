from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0009_faces"), ("tables", "0008_packed_matches")]

    operations = [
        migrations.AddField(
            "seat", "room_name", models.CharField(blank=True, db_default="", default="", max_length=20)
        ),
        migrations.AddField(
            "seat", "face", models.CharField(blank=True, db_default="", default="", max_length=24)
        ),
        migrations.AddField("seat", "guest", models.BooleanField(db_default=False, default=False)),
        migrations.CreateModel(
            name="Treat",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("kind", models.CharField(max_length=12)),
                ("hand", models.PositiveSmallIntegerField()),
                ("is_early", models.BooleanField()),
                ("sent_at", models.DateTimeField(db_index=True)),
                ("table", models.ForeignKey("tables.table", models.CASCADE, related_name="+", db_index=False)),
                ("giver", models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")),
                ("recipient", models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("table", "hand", "giver", "recipient"), name="one_treat_a_hand"
                    )
                ],
            },
        ),
    ]
