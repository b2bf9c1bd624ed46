"""The books, the terms that an admin sets, and what members own."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

MAX_AMOUNT = 100_000_000
"""The most that a person may type as an amount, so that four stakes still fit a 32-bit column."""

AT_MOST = MaxValueValidator(MAX_AMOUNT)


class Account(models.Model):
    """A place where chips lie. Only the database moves `balance`, as each entry arrives."""

    class Kind(models.TextChoices):
        WALLET = "wallet", _("Wallet")
        ESCROW = "escrow", _("Escrow")
        HOUSE = "house", _("House")

    name = models.CharField(_("name"), max_length=80, unique=True)
    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="wallet",
        verbose_name=_("member"),
    )
    link = models.CharField(_("link"), max_length=200, blank=True)
    # The house keeps none, or every payout on the site would queue on one row.
    balance = models.BigIntegerField(_("balance"), null=True, blank=True)

    class Meta:
        verbose_name = _("account")
        verbose_name_plural = _("accounts")
        default_permissions = ("view",)
        permissions = [("correct_wallet", _("Can correct a wallet"))]
        indexes = [models.Index(fields=["kind"], name="account_by_kind")]
        constraints = [
            models.CheckConstraint(condition=Q(balance__gte=0), name="account_never_negative"),
            models.CheckConstraint(
                condition=Q(kind="wallet", user__isnull=False, balance__isnull=False)
                | Q(kind="escrow", user__isnull=True, balance__isnull=False)
                | Q(kind="house", user__isnull=True, balance__isnull=True),
                name="account_fits_its_kind",
            ),
        ]

    def __str__(self) -> str:
        return self.name


class Transfer(models.Model):
    """Entries that add up to zero. This row is written after them, and seals them."""

    class Kind(models.TextChoices):
        WELCOME = "welcome", _("Welcome chips")
        BONUS = "bonus", _("Daily bonus")
        REFILL = "refill", _("Refill")
        STAKE = "stake", _("Stake")
        REFUND = "refund", _("Stake returned")
        PAYOUT = "payout", _("Winnings")
        PURCHASE = "purchase", _("Purchase")
        TREAT = "treat", _("Treat")
        VIP = "vip", _("VIP")
        LEAGUE = "league", _("League prize")
        CORRECTION = "correction", _("Correction")

    key = models.CharField(_("key"), max_length=120, primary_key=True)
    kind = models.CharField(_("kind"), max_length=12, choices=Kind)
    at = models.DateTimeField(_("time"), db_index=True)
    day = models.DateField(_("day"), db_index=True)
    link = models.CharField(_("link"), max_length=200, blank=True)
    note = models.CharField(_("note"), max_length=300, blank=True)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("made by"),
    )

    class Meta:
        verbose_name = _("transfer")
        verbose_name_plural = _("transfers")
        default_permissions = ("view",)

    def __str__(self) -> str:
        return self.key


class Entry(models.Model):
    """One account's part in a transfer, with the balance that it left behind."""

    transfer = models.ForeignKey(
        Transfer, models.PROTECT, related_name="entries", db_index=False, verbose_name=_("transfer")
    )
    account = models.ForeignKey(
        Account, models.PROTECT, related_name="entries", db_index=False, verbose_name=_("account")
    )
    amount = models.BigIntegerField(_("amount"))
    balance = models.BigIntegerField(_("balance"), null=True, blank=True)
    fee = models.PositiveBigIntegerField(_("fee already taken"), default=0)

    class Meta:
        verbose_name = _("entry")
        verbose_name_plural = _("entries")
        default_permissions = ("view",)
        indexes = [models.Index(fields=["account", "id"], name="entry_by_account")]
        constraints = [
            models.CheckConstraint(condition=~Q(amount=0), name="entry_moves_chips"),
            models.CheckConstraint(condition=Q(balance__gte=0), name="entry_never_overdraws"),
            models.UniqueConstraint(fields=["transfer", "account"], name="entry_once_per_account"),
        ]

    def __str__(self) -> str:
        return f"{self.transfer_id} {self.amount:+}"


class Supply(Entry):
    """Gives the page of chips by day its place and its permission in the admin."""

    class Meta:
        proxy = True
        verbose_name = _("chips by day")
        verbose_name_plural = _("chips by day")
        default_permissions = ("view",)


class Tier(models.Model):
    """A level of staked table. A table copies what it needs, so a change spares matches in play."""

    class Slug(models.TextChoices):
        ROOKIE = "rookie", _("Rookie")
        AMATEUR = "amateur", _("Amateur")
        MASTER = "master", _("Master")
        ELITE = "elite", _("Elite")

    class BotLevel(models.TextChoices):
        MEDIUM = "medium", _("Medium")
        HARD = "hard", _("Hard")

    slug = models.CharField(_("tier"), max_length=12, primary_key=True, choices=Slug)
    stake = models.PositiveIntegerField(_("stake"), validators=[MinValueValidator(1), AT_MOST])
    min_account_days = models.PositiveSmallIntegerField(_("least age of an account, in days"), default=0)
    min_members = models.PositiveSmallIntegerField(
        _("fewest members at a table"), default=1, validators=[MinValueValidator(1), MaxValueValidator(4)]
    )
    bot_level = models.CharField(_("level of its bots"), max_length=10, choices=BotLevel)
    is_open = models.BooleanField(_("open"), default=True)

    class Meta:
        verbose_name = _("tier")
        verbose_name_plural = _("tiers")
        default_permissions = ("view", "change")
        ordering = ["stake", "slug"]

    def __str__(self) -> str:
        return self.title

    @property
    def title(self) -> str:
        return str(self.Slug(self.slug).label)


class Terms(models.Model):
    """The site's amounts and fees. There is one row."""

    welcome_chips = models.PositiveIntegerField(_("chips on sign-up"), default=5000, validators=[AT_MOST])
    daily_bonus = models.PositiveIntegerField(
        _("daily bonus"), default=200, validators=[AT_MOST], help_text=_("0 turns the bonus off.")
    )
    streak_step = models.PositiveIntegerField(
        _("more for each day of a streak"), default=50, validators=[AT_MOST]
    )
    streak_days = models.PositiveSmallIntegerField(
        _("day on which the bonus stops growing"),
        default=7,
        validators=[MinValueValidator(1), MaxValueValidator(30)],
    )
    refill = models.PositiveIntegerField(
        _("refill"),
        default=300,
        validators=[AT_MOST],
        help_text=_("More is given if this would not pay for the cheapest table."),
    )
    refills_per_day = models.PositiveSmallIntegerField(
        _("refills a day"), default=3, validators=[MaxValueValidator(24)], help_text=_("0 turns refills off.")
    )
    fee_percent = models.PositiveSmallIntegerField(
        _("fee, in per cent"), default=5, validators=[MaxValueValidator(50)]
    )
    vip_fee_percent = models.PositiveSmallIntegerField(_("fee for VIP, in per cent"), default=3)
    bot_winnings_limit = models.PositiveIntegerField(
        _("daily limit on winnings at tables with bots"), default=10_000, validators=[AT_MOST]
    )
    treat_price = models.PositiveIntegerField(
        _("price of a treat"),
        default=5,
        db_default=5,
        validators=[AT_MOST],
        help_text=_("Tea, coffee or a simit for another player. 0 turns treats off."),
    )
    vip_price = models.PositiveIntegerField(
        _("price of VIP"), default=15_000, validators=[MinValueValidator(1), AT_MOST]
    )
    vip_days = models.PositiveSmallIntegerField(
        _("days of VIP for that price"), default=30, validators=[MinValueValidator(1), MaxValueValidator(366)]
    )

    class Meta:
        verbose_name = _("amounts and fees")
        verbose_name_plural = _("amounts and fees")
        default_permissions = ("view", "change")
        constraints = [models.CheckConstraint(condition=Q(id=1), name="terms_one_row")]

    def __str__(self) -> str:
        return str(_("Amounts and fees"))

    def clean(self) -> None:
        if (self.vip_fee_percent or 0) > (self.fee_percent or 0):
            raise ValidationError({"vip_fee_percent": _("VIP cannot pay more than the ordinary fee.")})


class Streak(models.Model):
    """The run of days on which a member has claimed the bonus."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    last_day = models.DateField()
    days = models.PositiveIntegerField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.days} to {self.last_day}"


class Possession(models.Model):
    """An item of the catalogue that a member has bought or won."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    item = models.CharField(max_length=32)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["user", "item"], name="possession_once")]

    def __str__(self) -> str:
        return self.item
