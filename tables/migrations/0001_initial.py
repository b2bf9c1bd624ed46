import datetime
import django.core.validators
import django.db.models.deletion
import tables.models.table
import tables.models.word_filter
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="FilteredWord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "word",
                    models.CharField(
                        help_text="One word in its true spelling. Capitals and disguises are caught by themselves.",
                        max_length=40,
                        unique=True,
                        validators=[tables.models.word_filter.check_listable],
                        verbose_name="word",
                    ),
                ),
                (
                    "scope",
                    models.CharField(
                        choices=[
                            ("whole", "As a whole word"),
                            ("stem", "With any ending"),
                            ("never", "Never: an innocent word"),
                        ],
                        default="whole",
                        max_length=8,
                        verbose_name="hidden",
                    ),
                ),
            ],
            options={
                "verbose_name": "filtered word",
                "verbose_name_plural": "filtered words",
                "ordering": ["word"],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(verbose_name="seat")),
                ("ticket", models.UUIDField(default=uuid.uuid4, editable=False)),
                (
                    "control",
                    models.CharField(
                        choices=[
                            ("player", "The player"),
                            ("replaced", "A bot, until the player returns"),
                            ("left", "A bot, as the player left"),
                            ("bot", "A bot"),
                        ],
                        default="player",
                        max_length=8,
                        verbose_name="played by",
                    ),
                ),
                ("engaged", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=150, verbose_name="name")),
                ("vip", models.BooleanField(default=False)),
                ("frame", models.CharField(blank=True, max_length=50)),
                ("title", models.CharField(blank=True, max_length=50)),
                ("language", models.CharField(blank=True, max_length=16)),
                ("rating", models.FloatField(default=0)),
                ("fee_percent", models.PositiveSmallIntegerField(default=0)),
                ("salt", models.CharField(blank=True, max_length=64)),
                ("connection", models.CharField(blank=True, max_length=32)),
                ("process", models.CharField(blank=True, max_length=48)),
                ("connected", models.BooleanField(default=False)),
                ("absent_since", models.DateTimeField(blank=True, null=True)),
                ("excused", models.BooleanField(default=False)),
                ("ready", models.BooleanField(default=False)),
                ("spare", models.DurationField(default=datetime.timedelta)),
                ("timeouts_in_a_row", models.PositiveSmallIntegerField(default=0)),
                ("was_replaced", models.BooleanField(default=False)),
                ("turns", models.PositiveIntegerField(default=0)),
                ("own_turns", models.PositiveIntegerField(default=0)),
                ("place", models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="place")),
                ("total", models.IntegerField(blank=True, null=True, verbose_name="total")),
                ("prize", models.PositiveIntegerField(default=0, verbose_name="prize")),
                ("fee", models.PositiveIntegerField(default=0, verbose_name="fee")),
                ("sp", models.PositiveIntegerField(default=0, verbose_name="SP")),
                ("xp", models.PositiveIntegerField(default=0, verbose_name="XP")),
                ("rating_change", models.IntegerField(blank=True, null=True, verbose_name="rating change")),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "seat",
                "verbose_name_plural": "seats",
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Lock",
            fields=[
                ("name", models.CharField(max_length=96, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Pulse",
            fields=[
                ("name", models.CharField(max_length=48, primary_key=True, serialize=False)),
                ("beat_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=tables.models.table.new_table_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("public", "Public table"),
                            ("computer", "Against the computer"),
                            ("private", "Private room"),
                            ("tournament", "Tournament"),
                        ],
                        max_length=16,
                        verbose_name="kind",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("playing", "Playing"),
                            ("finished", "Finished"),
                            ("closed", "Closed with no result"),
                        ],
                        default="waiting",
                        max_length=16,
                        verbose_name="status",
                    ),
                ),
                ("preset", models.CharField(max_length=32, verbose_name="game")),
                ("rules", models.JSONField(verbose_name="rules")),
                (
                    "secret",
                    models.CharField(default=tables.models.table.new_secret, editable=False, max_length=64),
                ),
                ("state", models.JSONField(editable=False, null=True)),
                ("version", models.PositiveIntegerField(default=0)),
                ("game_version", models.PositiveIntegerField(default=0)),
                (
                    "clock",
                    models.CharField(
                        blank=True,
                        choices=[("fill", "Fill"), ("deal", "Deal"), ("turn", "Turn"), ("extra", "Extra")],
                        max_length=8,
                    ),
                ),
                ("clock_ends_at", models.DateTimeField(blank=True, null=True)),
                ("clock_length", models.DurationField(blank=True, null=True)),
                ("bot_at", models.DateTimeField(blank=True, null=True)),
                ("due_at", models.DateTimeField(blank=True, null=True)),
                (
                    "tier",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("rookie", "Rookie"),
                            ("amateur", "Amateur"),
                            ("master", "Master"),
                            ("elite", "Elite"),
                        ],
                        max_length=12,
                        verbose_name="tier",
                    ),
                ),
                ("stake", models.PositiveIntegerField(default=0, verbose_name="stake")),
                ("bot_level", models.CharField(default="medium", max_length=8)),
                (
                    "least_people",
                    models.PositiveSmallIntegerField(default=1, help_text="Bots fill the other seats."),
                ),
                ("code", models.CharField(blank=True, max_length=12, verbose_name="room code")),
                (
                    "removed",
                    models.JSONField(
                        blank=True, default=list, help_text="Users whom the host has sent away."
                    ),
                ),
                ("event_name", models.CharField(blank=True, max_length=200, verbose_name="event")),
                ("event_url", models.CharField(blank=True, max_length=200)),
                (
                    "cap_at",
                    models.DateTimeField(
                        blank=True, help_text="The hand in play then is the last.", null=True
                    ),
                ),
                ("paused_at", models.DateTimeField(blank=True, null=True)),
                ("created_at", models.DateTimeField(verbose_name="created")),
                (
                    "vacated_at",
                    models.DateTimeField(blank=True, help_text="When somebody last stood up.", null=True),
                ),
                ("started_at", models.DateTimeField(blank=True, null=True, verbose_name="started")),
                ("ended_at", models.DateTimeField(blank=True, null=True, verbose_name="ended")),
                (
                    "host",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="hosted_tables",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "table",
                "verbose_name_plural": "tables",
                "permissions": [("void_table", "Can void a live match")],
            },
        ),
        migrations.CreateModel(
            name="Career",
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
                ("sp", models.PositiveIntegerField(default=0)),
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                ("rating", models.IntegerField()),
                ("matches", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("walkouts", models.PositiveIntegerField(default=0)),
                ("hands", models.PositiveIntegerField(default=0)),
                ("plain_finishes", models.PositiveIntegerField(default=0)),
                ("okey_finishes", models.PositiveIntegerField(default=0)),
                ("pairs_finishes", models.PositiveIntegerField(default=0)),
                ("pairs_okey_finishes", models.PositiveIntegerField(default=0)),
                ("finishes_in_one_go", models.PositiveIntegerField(default=0)),
                ("tiles_dealt", models.PositiveIntegerField(default=0)),
                ("okeys_dealt", models.PositiveIntegerField(default=0)),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="careers",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Flag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "sign",
                    models.CharField(
                        choices=[
                            ("together", "Always at the same table"),
                            ("chips", "Chips flow one way"),
                            ("feeding", "Feeds the next seat"),
                            ("finishes", "Passes up finishes"),
                        ],
                        max_length=12,
                        verbose_name="sign",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[("open", "To be judged"), ("upheld", "Upheld"), ("dismissed", "Dismissed")],
                        default="open",
                        max_length=12,
                        verbose_name="status",
                    ),
                ),
                ("finding", models.JSONField(editable=False)),
                ("matches", models.PositiveSmallIntegerField(verbose_name="matches")),
                ("raised_at", models.DateTimeField(verbose_name="raised")),
                ("judged_at", models.DateTimeField(blank=True, null=True, verbose_name="judged")),
                ("note", models.CharField(blank=True, max_length=1000, verbose_name="reason")),
                (
                    "giver",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                (
                    "judge",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "taker",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="in favour of",
                    ),
                ),
            ],
            options={
                "verbose_name": "fair-play flag",
                "verbose_name_plural": "fair-play flags",
                "permissions": [("judge_flag", "Can uphold or dismiss a fair-play flag")],
                "default_permissions": ["view"],
            },
        ),
        migrations.CreateModel(
            name="Layout",
            fields=[
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="tables.seat",
                    ),
                ),
                ("text", models.CharField(blank=True, max_length=1024)),
                ("arranged_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="review",
                        serialize=False,
                        to="tables.seat",
                    ),
                ),
                ("hands", models.PositiveSmallIntegerField()),
                ("done", models.PositiveSmallIntegerField(default=0)),
                ("findings", models.JSONField(default=list)),
                ("queued_at", models.DateTimeField(null=True)),
                ("claimed_until", models.DateTimeField(null=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Share",
            fields=[
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="share",
                        serialize=False,
                        to="tables.seat",
                    ),
                ),
                ("shared_at", models.DateTimeField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="VoicePeer",
            fields=[
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="tables.seat",
                    ),
                ),
                ("connection", models.CharField(max_length=32)),
                ("key", models.CharField(max_length=16)),
            ],
        ),
        migrations.CreateModel(
            name="Hush",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_block", models.BooleanField(default=False)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tables.seat",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rewards",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "sp_first",
                    models.PositiveSmallIntegerField(
                        default=20,
                        validators=[django.core.validators.MaxValueValidator(1000)],
                        verbose_name="SP for first place",
                    ),
                ),
                (
                    "sp_second",
                    models.PositiveSmallIntegerField(
                        default=10,
                        validators=[django.core.validators.MaxValueValidator(1000)],
                        verbose_name="SP for second place",
                    ),
                ),
                (
                    "sp_third",
                    models.PositiveSmallIntegerField(
                        default=5,
                        validators=[django.core.validators.MaxValueValidator(1000)],
                        verbose_name="SP for third place",
                    ),
                ),
                (
                    "sp_fourth",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[django.core.validators.MaxValueValidator(1000)],
                        verbose_name="SP for fourth place",
                    ),
                ),
                (
                    "xp_per_hand",
                    models.PositiveSmallIntegerField(
                        default=5,
                        validators=[django.core.validators.MaxValueValidator(1000)],
                        verbose_name="XP for a hand played",
                    ),
                ),
                (
                    "xp_per_win",
                    models.PositiveSmallIntegerField(
                        default=25,
                        validators=[django.core.validators.MaxValueValidator(1000)],
                        verbose_name="XP for a win",
                    ),
                ),
            ],
            options={
                "verbose_name": "match rewards",
                "verbose_name_plural": "match rewards",
                "default_permissions": ("view", "change"),
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="rewards_one_row")
                ],
            },
        ),
        migrations.CreateModel(
            name="Unstudied",
            fields=[
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="tables.table",
                    ),
                ),
                ("due_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.AddField(
            model_name="seat",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="seats",
                to="tables.table",
            ),
        ),
        migrations.CreateModel(
            name="Rated",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("rating", models.IntegerField()),
                (
                    "career",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="history",
                        to="tables.career",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="LoggedMove",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("hand", models.PositiveSmallIntegerField()),
                ("seat", models.PositiveSmallIntegerField()),
                ("move", models.JSONField()),
                (
                    "mover",
                    models.CharField(
                        choices=[("player", "Player"), ("clock", "Clock"), ("bot", "Bot")], max_length=8
                    ),
                ),
                ("request_id", models.CharField(blank=True, max_length=64)),
                ("version", models.PositiveIntegerField()),
                ("played_at", models.DateTimeField()),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="moves", to="tables.table"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Hand",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("deal", models.JSONField(editable=False)),
                ("result", models.JSONField(blank=True, null=True)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hands",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Dispatch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("handler", models.CharField(max_length=200)),
                ("due_at", models.DateTimeField()),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tables.table"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ConductNote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ended_at", models.DateTimeField(db_index=True)),
                ("conduct", models.JSONField()),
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
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ChatMessage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("phrase", models.CharField(blank=True, max_length=24)),
                ("text", models.CharField(blank=True, max_length=300)),
                ("shown", models.CharField(blank=True, max_length=300)),
                ("audience", models.JSONField(default=list)),
                ("sent_at", models.DateTimeField(db_index=True)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tables.table"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TakeBack",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("request_id", models.CharField(max_length=64)),
                ("version", models.PositiveIntegerField()),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="take_backs",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddIndex(
            model_name="career",
            index=models.Index(fields=["family", "-sp", "user"], name="career_by_sp"),
        ),
        migrations.AddIndex(
            model_name="career",
            index=models.Index(fields=["family", "-wins", "user"], name="career_by_wins"),
        ),
        migrations.AddIndex(
            model_name="career",
            index=models.Index(
                condition=models.Q(("matches__gte", 10)),
                fields=["family", "-rating", "user"],
                name="career_by_rating",
            ),
        ),
        migrations.AddConstraint(
            model_name="career",
            constraint=models.UniqueConstraint(fields=("user", "family"), name="one_career_a_game"),
        ),
        migrations.AddConstraint(
            model_name="flag",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "dismissed"), _negated=True),
                fields=("giver", "taker", "sign"),
                name="one_standing_flag",
            ),
        ),
        migrations.AddConstraint(
            model_name="flag",
            constraint=models.CheckConstraint(
                condition=models.Q(("giver", models.F("taker")), _negated=True), name="flag_on_two"
            ),
        ),
        migrations.AddIndex(
            model_name="review",
            index=models.Index(
                condition=models.Q(("queued_at__isnull", False)), fields=["queued_at"], name="review_queue"
            ),
        ),
        migrations.AddConstraint(
            model_name="hush",
            constraint=models.UniqueConstraint(fields=("seat", "by", "is_block"), name="one_hush_a_seat"),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="table_due"
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(fields=["status", "kind", "created_at"], name="table_listed"),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(fields=["code", "created_at"], name="table_code"),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(
                condition=models.Q(
                    ("status__in", ("waiting", "playing")), models.Q(("code", ""), _negated=True)
                ),
                fields=("code",),
                name="one_live_table_a_room",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("connected", True)), fields=["process"], name="seat_lease"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("table", "number"), name="one_player_a_seat"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("table", "user"), name="one_seat_a_player"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("engaged", True)), fields=("user",), name="one_live_table_a_player"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(condition=models.Q(("number__lt", 4)), name="four_seats"),
        ),
        migrations.AddIndex(
            model_name="rated",
            index=models.Index(fields=["career", "at", "id"], name="rated_by_career"),
        ),
        migrations.AddConstraint(
            model_name="rated",
            constraint=models.UniqueConstraint(fields=("table", "career"), name="a_match_counts_once"),
        ),
        migrations.AddConstraint(
            model_name="loggedmove",
            constraint=models.UniqueConstraint(
                condition=models.Q(("request_id", ""), _negated=True),
                fields=("table", "seat", "request_id"),
                name="a_request_plays_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="hand",
            constraint=models.UniqueConstraint(fields=("table", "number"), name="one_deal_a_hand"),
        ),
        migrations.AddIndex(
            model_name="conductnote",
            index=models.Index(fields=["user", "ended_at"], name="conduct_history"),
        ),
        migrations.AddConstraint(
            model_name="conductnote",
            constraint=models.UniqueConstraint(fields=("table", "user"), name="one_conduct_note_a_seat"),
        ),
        migrations.AddConstraint(
            model_name="takeback",
            constraint=models.UniqueConstraint(fields=("table", "request_id"), name="a_take_back_acts_once"),
        ),
    ]
