import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("tables", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Week",
            fields=[
                ("monday", models.DateField(primary_key=True, serialize=False, verbose_name="Monday")),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting for the week before"),
                            ("open", "Open"),
                            ("sealed", "Rolling over"),
                            ("closed", "Closed"),
                        ],
                        default="waiting",
                        max_length=8,
                        verbose_name="stage",
                    ),
                ),
                ("closed_at", models.DateTimeField(blank=True, null=True, verbose_name="closed")),
            ],
            options={
                "verbose_name": "week",
                "verbose_name_plural": "weeks",
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="Group",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "family",
                    models.CharField(
                        choices=[("okey", "Okey"), ("101", "Okey 101"), ("51", "Okey 51")],
                        max_length=8,
                        verbose_name="game",
                    ),
                ),
                (
                    "division",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Bronze"), (2, "Silver"), (3, "Gold"), (4, "Emerald"), (5, "Diamond")],
                        verbose_name="division",
                    ),
                ),
                ("number", models.PositiveIntegerField(verbose_name="number")),
                ("size", models.PositiveSmallIntegerField(default=0, verbose_name="members")),
                ("is_settled", models.BooleanField(default=False, verbose_name="settled")),
                (
                    "week",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="leagues.week",
                        verbose_name="week",
                    ),
                ),
            ],
            options={
                "verbose_name": "league group",
                "verbose_name_plural": "league groups",
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="Absence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("since", models.DateTimeField()),
                ("until", models.DateTimeField(null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("until", None)), fields=("user",), name="one_open_absence"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "family",
                    models.CharField(
                        choices=[("okey", "Okey"), ("101", "Okey 101"), ("51", "Okey 51")], max_length=8
                    ),
                ),
                ("ended_at", models.DateTimeField()),
                ("place", models.PositiveSmallIntegerField(null=True)),
                ("sp", models.PositiveIntegerField()),
                ("is_scored", models.BooleanField(default=False)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "week",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="leagues.week",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(fields=["user", "week", "family"], name="result_by_member"),
                    models.Index(
                        condition=models.Q(("is_scored", False)),
                        fields=["week", "ended_at"],
                        name="unscored_results",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("table", "user"), name="a_result_counts_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "family",
                    models.CharField(
                        choices=[("okey", "Okey"), ("101", "Okey 101"), ("51", "Okey 51")],
                        max_length=8,
                        verbose_name="game",
                    ),
                ),
                ("sp", models.PositiveIntegerField(default=0, verbose_name="SP")),
                ("matches", models.PositiveSmallIntegerField(default=0, verbose_name="matches counted")),
                ("wins", models.PositiveSmallIntegerField(default=0, verbose_name="wins")),
                ("reached_at", models.DateTimeField(blank=True, null=True, verbose_name="score reached")),
                ("rank", models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="rank")),
                (
                    "next_division",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        choices=[(1, "Bronze"), (2, "Silver"), (3, "Gold"), (4, "Emerald"), (5, "Diamond")],
                        null=True,
                        verbose_name="next division",
                    ),
                ),
                ("has_left", models.BooleanField(default=False, verbose_name="left the league")),
                ("chips", models.PositiveIntegerField(default=0, verbose_name="chips")),
                ("vip_days", models.PositiveSmallIntegerField(default=0, verbose_name="days of VIP")),
                ("title", models.CharField(blank=True, max_length=32, verbose_name="title")),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="leagues.group",
                        verbose_name="league group",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="member",
                    ),
                ),
                (
                    "week",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="leagues.week",
                        verbose_name="week",
                    ),
                ),
            ],
            options={
                "verbose_name": "membership",
                "verbose_name_plural": "memberships",
                "default_permissions": ("view",),
                "constraints": [
                    models.UniqueConstraint(fields=("user", "family", "week"), name="one_group_a_week")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="group",
            index=models.Index(
                condition=models.Q(("is_settled", False)), fields=["week", "family", "id"], name="unsettled"
            ),
        ),
        migrations.AddConstraint(
            model_name="group",
            constraint=models.UniqueConstraint(
                fields=("week", "family", "division", "number"), name="one_group_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="group",
            constraint=models.CheckConstraint(
                condition=models.Q(("size__lte", 30)), name="group_never_overfull"
            ),
        ),
    ]
