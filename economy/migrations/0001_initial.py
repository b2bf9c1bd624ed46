import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Streak",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("last_day", models.DateField()),
                ("days", models.PositiveIntegerField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Tier",
            fields=[
                (
                    "slug",
                    models.CharField(
                        choices=[
                            ("rookie", "Rookie"),
                            ("amateur", "Amateur"),
                            ("master", "Master"),
                            ("elite", "Elite"),
                        ],
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                        verbose_name="tier",
                    ),
                ),
                (
                    "stake",
                    models.PositiveIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="stake",
                    ),
                ),
                (
                    "min_account_days",
                    models.PositiveSmallIntegerField(
                        default=0, verbose_name="least age of an account, in days"
                    ),
                ),
                (
                    "min_members",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(4),
                        ],
                        verbose_name="fewest members at a table",
                    ),
                ),
                (
                    "bot_level",
                    models.CharField(
                        choices=[("medium", "Medium"), ("hard", "Hard")],
                        max_length=10,
                        verbose_name="level of its bots",
                    ),
                ),
                ("is_open", models.BooleanField(default=True, verbose_name="open")),
            ],
            options={
                "verbose_name": "tier",
                "verbose_name_plural": "tiers",
                "ordering": ["stake", "slug"],
                "default_permissions": ("view", "change"),
            },
        ),
        migrations.CreateModel(
            name="Account",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, unique=True, verbose_name="name")),
                (
                    "kind",
                    models.CharField(
                        choices=[("wallet", "Wallet"), ("escrow", "Escrow"), ("house", "House")],
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                ("link", models.CharField(blank=True, max_length=200, verbose_name="link")),
                ("balance", models.BigIntegerField(blank=True, null=True, verbose_name="balance")),
                (
                    "user",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="wallet",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="member",
                    ),
                ),
            ],
            options={
                "verbose_name": "account",
                "verbose_name_plural": "accounts",
                "permissions": [("correct_wallet", "Can correct a wallet")],
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("amount", models.BigIntegerField(verbose_name="amount")),
                ("balance", models.BigIntegerField(blank=True, null=True, verbose_name="balance")),
                ("fee", models.PositiveBigIntegerField(default=0, verbose_name="fee already taken")),
                (
                    "account",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="economy.account",
                        verbose_name="account",
                    ),
                ),
            ],
            options={
                "verbose_name": "entry",
                "verbose_name_plural": "entries",
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="Supply",
            fields=[],
            options={
                "verbose_name": "chips by day",
                "verbose_name_plural": "chips by day",
                "proxy": True,
                "default_permissions": ("view",),
                "indexes": [],
                "constraints": [],
            },
            bases=("economy.entry",),
        ),
        migrations.CreateModel(
            name="Possession",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("item", models.CharField(max_length=32)),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Terms",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "welcome_chips",
                    models.PositiveIntegerField(
                        default=5000,
                        validators=[django.core.validators.MaxValueValidator(100000000)],
                        verbose_name="chips on sign-up",
                    ),
                ),
                (
                    "daily_bonus",
                    models.PositiveIntegerField(
                        default=200,
                        help_text="0 turns the bonus off.",
                        validators=[django.core.validators.MaxValueValidator(100000000)],
                        verbose_name="daily bonus",
                    ),
                ),
                (
                    "streak_step",
                    models.PositiveIntegerField(
                        default=50,
                        validators=[django.core.validators.MaxValueValidator(100000000)],
                        verbose_name="more for each day of a streak",
                    ),
                ),
                (
                    "streak_days",
                    models.PositiveSmallIntegerField(
                        default=7,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(30),
                        ],
                        verbose_name="day on which the bonus stops growing",
                    ),
                ),
                (
                    "refill",
                    models.PositiveIntegerField(
                        default=300,
                        help_text="More is given if this would not pay for the cheapest table.",
                        validators=[django.core.validators.MaxValueValidator(100000000)],
                        verbose_name="refill",
                    ),
                ),
                (
                    "refills_per_day",
                    models.PositiveSmallIntegerField(
                        default=3,
                        help_text="0 turns refills off.",
                        validators=[django.core.validators.MaxValueValidator(24)],
                        verbose_name="refills a day",
                    ),
                ),
                (
                    "fee_percent",
                    models.PositiveSmallIntegerField(
                        default=5,
                        validators=[django.core.validators.MaxValueValidator(50)],
                        verbose_name="fee, in per cent",
                    ),
                ),
                (
                    "vip_fee_percent",
                    models.PositiveSmallIntegerField(default=3, verbose_name="fee for VIP, in per cent"),
                ),
                (
                    "bot_winnings_limit",
                    models.PositiveIntegerField(
                        default=10000,
                        validators=[django.core.validators.MaxValueValidator(100000000)],
                        verbose_name="daily limit on winnings at tables with bots",
                    ),
                ),
                (
                    "vip_price",
                    models.PositiveIntegerField(
                        default=15000,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="price of VIP",
                    ),
                ),
                (
                    "vip_days",
                    models.PositiveSmallIntegerField(
                        default=30,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(366),
                        ],
                        verbose_name="days of VIP for that price",
                    ),
                ),
            ],
            options={
                "verbose_name": "amounts and fees",
                "verbose_name_plural": "amounts and fees",
                "default_permissions": ("view", "change"),
                "constraints": [models.CheckConstraint(condition=models.Q(("id", 1)), name="terms_one_row")],
            },
        ),
        migrations.CreateModel(
            name="Transfer",
            fields=[
                (
                    "key",
                    models.CharField(max_length=120, primary_key=True, serialize=False, verbose_name="key"),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("welcome", "Welcome chips"),
                            ("bonus", "Daily bonus"),
                            ("refill", "Refill"),
                            ("stake", "Stake"),
                            ("refund", "Stake returned"),
                            ("payout", "Winnings"),
                            ("purchase", "Purchase"),
                            ("vip", "VIP"),
                            ("league", "League prize"),
                            ("correction", "Correction"),
                        ],
                        max_length=12,
                        verbose_name="kind",
                    ),
                ),
                ("at", models.DateTimeField(db_index=True, verbose_name="time")),
                ("day", models.DateField(db_index=True, verbose_name="day")),
                ("link", models.CharField(blank=True, max_length=200, verbose_name="link")),
                ("note", models.CharField(blank=True, max_length=300, verbose_name="note")),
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
            ],
            options={
                "verbose_name": "transfer",
                "verbose_name_plural": "transfers",
                "default_permissions": ("view",),
            },
        ),
        migrations.AddField(
            model_name="entry",
            name="transfer",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="entries",
                to="economy.transfer",
                verbose_name="transfer",
            ),
        ),
        migrations.AddIndex(
            model_name="account",
            index=models.Index(fields=["kind"], name="account_by_kind"),
        ),
        migrations.AddConstraint(
            model_name="account",
            constraint=models.CheckConstraint(
                condition=models.Q(("balance__gte", 0)), name="account_never_negative"
            ),
        ),
        migrations.AddConstraint(
            model_name="account",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("balance__isnull", False), ("kind", "wallet"), ("user__isnull", False)),
                    models.Q(("balance__isnull", False), ("kind", "escrow"), ("user__isnull", True)),
                    models.Q(("balance__isnull", True), ("kind", "house"), ("user__isnull", True)),
                    _connector="OR",
                ),
                name="account_fits_its_kind",
            ),
        ),
        migrations.AddConstraint(
            model_name="possession",
            constraint=models.UniqueConstraint(fields=("user", "item"), name="possession_once"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["account", "id"], name="entry_by_account"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(("amount", 0), _negated=True), name="entry_moves_chips"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(("balance__gte", 0)), name="entry_never_overdraws"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("transfer", "account"), name="entry_once_per_account"),
        ),
    ]
