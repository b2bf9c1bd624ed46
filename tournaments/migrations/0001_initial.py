import django.db.models.deletion
import tournaments.models.tournament
import uuid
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
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "On the waiting list"),
                            ("registered", "Registered"),
                            ("playing", "Playing"),
                            ("left", "Dropped out"),
                            ("out", "Knocked out"),
                            ("disqualified", "Disqualified"),
                        ],
                        max_length=12,
                        verbose_name="status",
                    ),
                ),
                ("entered_at", models.DateTimeField(verbose_name="entered")),
                ("rank", models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="final rank")),
            ],
            options={
                "verbose_name": "entry",
                "verbose_name_plural": "entries",
                "ordering": ["pk"],
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                ("description", models.TextField(blank=True, max_length=2000, verbose_name="description")),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("swiss", "Swiss"),
                            ("knockout", "Knockout"),
                            ("swiss-final", "Swiss, then a final"),
                        ],
                        default="swiss",
                        max_length=12,
                        verbose_name="format",
                    ),
                ),
                ("rules", models.JSONField(verbose_name="rules")),
                ("swiss_rounds", models.PositiveSmallIntegerField(default=4, verbose_name="Swiss rounds")),
                (
                    "cap_minutes",
                    models.PositiveSmallIntegerField(default=25, verbose_name="time cap, in minutes"),
                ),
                (
                    "break_seconds",
                    models.PositiveSmallIntegerField(
                        default=60, verbose_name="break between rounds, in seconds"
                    ),
                ),
                ("size", models.PositiveSmallIntegerField(default=64, verbose_name="most entrants")),
                ("by_invitation", models.BooleanField(default=False, verbose_name="by invitation")),
                ("min_level", models.PositiveSmallIntegerField(default=1, verbose_name="minimum level")),
                ("fee", models.PositiveIntegerField(default=0, verbose_name="entry fee")),
                ("shares", models.JSONField(verbose_name="prize shares")),
                ("house_chips", models.PositiveBigIntegerField(default=0, verbose_name="house chips")),
                ("opens_at", models.DateTimeField(verbose_name="registration opens")),
                ("starts_at", models.DateTimeField(verbose_name="starts")),
                ("planned_at", models.DateTimeField()),
                ("zone", models.CharField(max_length=64, verbose_name="time zone")),
                (
                    "check_in_minutes",
                    models.PositiveSmallIntegerField(default=15, verbose_name="check-in, in minutes"),
                ),
                (
                    "repeat",
                    models.PositiveSmallIntegerField(
                        choices=[(0, "Once"), (1, "Every day"), (7, "Every week"), (14, "Every two weeks")],
                        default=0,
                        verbose_name="repeats",
                    ),
                ),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("scheduled", "Scheduled"),
                            ("registration", "Registration open"),
                            ("check-in", "Check-in open"),
                            ("playing", "In play"),
                            ("confirming", "Prizes to be confirmed"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="scheduled",
                        max_length=12,
                        verbose_name="stage",
                    ),
                ),
                ("round", models.PositiveSmallIntegerField(default=0, verbose_name="round")),
                ("break_ends_at", models.DateTimeField(blank=True, null=True)),
                ("paused_at", models.DateTimeField(blank=True, null=True)),
                ("stalled_at", models.DateTimeField(blank=True, null=True)),
                ("ended_at", models.DateTimeField(blank=True, null=True, verbose_name="ended")),
                ("due_at", models.DateTimeField(blank=True, null=True)),
                ("is_reminded", models.BooleanField(default=False)),
                ("is_swayed", models.BooleanField(default=False)),
                (
                    "seed",
                    models.CharField(
                        default=tournaments.models.tournament.new_seed, editable=False, max_length=32
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "organisers",
                    models.ManyToManyField(
                        related_name="organised", to=settings.AUTH_USER_MODEL, verbose_name="organisers"
                    ),
                ),
            ],
            options={
                "verbose_name": "tournament",
                "verbose_name_plural": "tournaments",
                "permissions": [
                    ("fund_tournament", "Can add house chips to a pool"),
                    ("confirm_prizes", "Can confirm prizes, or cancel an event"),
                ],
                "default_permissions": ("add", "view"),
            },
        ),
        migrations.CreateModel(
            name="PartnerRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "recipient",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "sender",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="partner_requests",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Participant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ticket", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("is_checked_in", models.BooleanField(default=False)),
                ("prize", models.PositiveBigIntegerField(default=0, verbose_name="prize")),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="participants",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="participations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="participants",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField()),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "state",
                    models.CharField(
                        choices=[("live", "Live"), ("finished", "Finished"), ("void", "Void")],
                        default="live",
                        max_length=8,
                    ),
                ),
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="tables.table"
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="matches",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.CharField(blank=True, max_length=254)),
                ("is_sent", models.BooleanField(default=False)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="entry",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entries",
                to="tournaments.tournament",
                verbose_name="tournament",
            ),
        ),
        migrations.CreateModel(
            name="Act",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("announcement", "Announcement"),
                            ("pause", "Paused"),
                            ("resumption", "Resumed"),
                            ("penalty", "Penalty"),
                            ("reversal", "Penalty reversed"),
                            ("disqualification", "Disqualified"),
                            ("replay", "Table voided, to be replayed"),
                            ("cancellation", "Cancelled with refunds"),
                            ("too-few", "Cancelled with refunds: too few entrants checked in"),
                            ("unplayed", "Cancelled with refunds: nobody is left to rank"),
                            ("move", "Start time changed"),
                            ("house-chips", "House chips added"),
                            ("confirmation", "Prizes confirmed"),
                        ],
                        max_length=16,
                        verbose_name="act",
                    ),
                ),
                ("at", models.DateTimeField(verbose_name="time")),
                ("round", models.PositiveSmallIntegerField(verbose_name="round")),
                ("reason", models.CharField(blank=True, max_length=300, verbose_name="reason")),
                (
                    "points",
                    models.DecimalField(
                        blank=True, decimal_places=1, max_digits=3, null=True, verbose_name="points"
                    ),
                ),
                ("chips", models.PositiveIntegerField(blank=True, null=True, verbose_name="chips")),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="made by",
                    ),
                ),
                (
                    "reverses",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reversal",
                        to="tournaments.act",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournaments.entry",
                        verbose_name="entry",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournaments.match",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="acts",
                        to="tournaments.tournament",
                        verbose_name="tournament",
                    ),
                ),
            ],
            options={
                "verbose_name": "log line",
                "verbose_name_plural": "log",
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="Side",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("total", models.IntegerField(blank=True, null=True)),
                ("has_forfeited", models.BooleanField(default=False)),
                ("lot", models.CharField(blank=True, max_length=64)),
                (
                    "entry",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="sides",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sides",
                        to="tournaments.match",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [models.UniqueConstraint(fields=("match", "seat"), name="one_side_a_seat")],
            },
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="tournament_due"
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["stage", "starts_at"], name="tournament_listed"),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.CheckConstraint(
                condition=models.Q(("by_invitation", False), ("fee", 0), _connector="OR"),
                name="invitation_is_free",
            ),
        ),
        migrations.AddConstraint(
            model_name="partnerrequest",
            constraint=models.UniqueConstraint(fields=("tournament", "sender"), name="one_partner_asked"),
        ),
        migrations.AddConstraint(
            model_name="participant",
            constraint=models.UniqueConstraint(fields=("tournament", "user"), name="one_entry_a_member"),
        ),
        migrations.AddConstraint(
            model_name="participant",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_checked_in", True)), fields=("user",), name="one_event_at_a_time"
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "void"), _negated=True),
                fields=("tournament", "round", "number"),
                name="one_match_a_table",
            ),
        ),
        migrations.AddConstraint(
            model_name="invitation",
            constraint=models.UniqueConstraint(fields=("tournament", "user", "address"), name="invited_once"),
        ),
    ]
