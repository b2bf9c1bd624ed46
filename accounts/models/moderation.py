"""What moderators work with: reports, sanctions, appeals, and the log of what staff have done."""

from datetime import datetime

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models.user import User

LONGEST_TEXT = 1000


class Reason(models.TextChoices):
    ABUSE = "abuse", _("Insults or harassment")
    CHEATING = "cheating", _("Cheating or playing together")
    STALLING = "stalling", _("Spoiling the game")
    SPAM = "spam", _("Spam or advertising")
    NAME = "name", _("An offensive name")
    OTHER = "other", _("Something else")


class Report(models.Model):
    class Status(models.TextChoices):
        OPEN = "open", _("Open")
        UPHELD = "upheld", _("Upheld")
        DISMISSED = "dismissed", _("Dismissed")

    reporter = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+", verbose_name=_("from"))
    accused = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", verbose_name=_("about"))
    # A keyed hash of a deleted accused's address, kept while the report is open, for a sanction to follow.
    email_digest = models.CharField(max_length=64, blank=True, db_index=True)
    # The deleted account that was reported, once the report has followed its address to a new one.
    first_accused = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    bot_name = models.CharField(max_length=150, blank=True)
    reason = models.CharField(_("reason"), max_length=16, choices=Reason)
    text = models.CharField(_("text"), max_length=LONGEST_TEXT, blank=True)
    # What was reported, in the words of the app that holds it: "table:<id>", "chat:<id>" and so on.
    subject = models.CharField(_("subject"), max_length=64, db_index=True)
    # The subject's own words at the time, where the accused could change them afterwards.
    quoted = models.TextField(blank=True, default="", db_default="")
    filed_at = models.DateTimeField(_("filed"))

    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.OPEN)
    # Who has claimed an open report, or who settled it.
    moderator = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="+", verbose_name=_("moderator")
    )
    claimed_at = models.DateTimeField(_("claimed"), null=True)
    settled_at = models.DateTimeField(_("settled"), null=True)
    note = models.CharField(_("note for staff"), max_length=LONGEST_TEXT, blank=True)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        default_permissions = ["view"]
        permissions = [("settle_report", "Can claim and settle reports")]
        indexes = [models.Index(fields=["status", "filed_at"], name="report_queue")]

    def __str__(self) -> str:
        return gettext("Report %(number)d") % {"number": self.pk}

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN


class Kind(models.TextChoices):
    WARNING = "warning", _("Warning")
    CHAT_MUTE = "chat_mute", _("Chat mute")
    VOICE_MUTE = "voice_mute", _("Voice mute")
    STAKE_BAR = "stake_bar", _("Bar from staked tables")
    SUSPENSION = "suspension", _("Suspension")
    BAN = "ban", _("Ban")


class SanctionQuerySet(models.QuerySet["Sanction"]):
    def in_force(self, now: datetime) -> "SanctionQuerySet":
        return self.filter(Q(ends_at=None) | Q(ends_at__gt=now), lifted_at=None)


class Sanction(models.Model):
    """It lapses by its date, unless a moderator lifts it first."""

    user = models.ForeignKey(User, models.PROTECT, related_name="+", verbose_name=_("player"))
    kind = models.CharField(_("kind"), max_length=16, choices=Kind)
    reason = models.CharField(_("reason"), max_length=LONGEST_TEXT)
    report = models.ForeignKey(
        Report, models.PROTECT, null=True, related_name="sanctions", verbose_name=_("report")
    )
    given_by = models.ForeignKey(User, models.PROTECT, related_name="+", verbose_name=_("given by"))
    given_at = models.DateTimeField(_("given"))
    ends_at = models.DateTimeField(_("ends"), null=True)
    lifted_by = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="+", verbose_name=_("lifted by")
    )
    lifted_at = models.DateTimeField(_("lifted"), null=True)
    # A keyed hash of the member's address, so that deleting the account and joining again sheds nothing.
    email_digest = models.CharField(max_length=64, blank=True, db_index=True)

    objects = SanctionQuerySet.as_manager()

    class Meta:
        verbose_name = _("sanction")
        verbose_name_plural = _("sanctions")
        default_permissions = ["view"]
        permissions = [("give_sanction", "Can give and lift sanctions")]
        constraints = [
            models.CheckConstraint(
                condition=Q(kind=Kind.BAN, ends_at=None) | (~Q(kind=Kind.BAN) & Q(ends_at__isnull=False)),
                name="only_a_ban_has_no_end",
            ),
            models.CheckConstraint(condition=~Q(reason=""), name="a_sanction_has_a_reason"),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.pk}"

    def is_in_force(self, now: datetime) -> bool:
        return self.lifted_at is None and (self.ends_at is None or now < self.ends_at)


class FormerAddress(models.Model):
    """A keyed hash of an address that a member gave up under a sanction or an open report, while it lasts."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, db_index=True)

    def __str__(self) -> str:
        return f"A former address of {self.user_id}"


class Appeal(models.Model):
    class Status(models.TextChoices):
        OPEN = "open", _("Open")
        GRANTED = "granted", _("Granted")
        REFUSED = "refused", _("Refused")

    sanction = models.OneToOneField(Sanction, models.CASCADE, verbose_name=_("sanction"))
    text = models.CharField(_("text"), max_length=LONGEST_TEXT, blank=True)
    sent_at = models.DateTimeField(_("sent"))
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.OPEN)
    judged_by = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="+", verbose_name=_("judged by")
    )
    judged_at = models.DateTimeField(_("judged"), null=True)
    answer = models.CharField(_("answer"), max_length=LONGEST_TEXT, blank=True)

    class Meta:
        verbose_name = _("appeal")
        verbose_name_plural = _("appeals")
        default_permissions = ["view"]
        permissions = [("judge_appeal", "Can judge appeals")]

    def __str__(self) -> str:
        return gettext("Appeal %(number)d") % {"number": self.pk}

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN


class StaffAct(models.Model):
    """A line of the staff log. Only its reason can be erased, so it holds people by id."""

    at = models.DateTimeField(_("time"), db_index=True)
    staff = models.ForeignKey(User, models.PROTECT, related_name="+", verbose_name=_("by"))
    act = models.CharField(_("act"), max_length=100)
    target_type = models.CharField(_("kind of target"), max_length=100)
    target_id = models.CharField(_("id of target"), max_length=100)
    # The words by which a thing was known. Empty for whatever belongs to a person.
    target_text = models.CharField(max_length=200, blank=True)
    player = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", verbose_name=_("player"))
    reason = models.TextField(_("reason or detail"), blank=True)

    class Meta:
        verbose_name = _("staff act")
        verbose_name_plural = _("staff log")
        default_permissions = ["view"]

    def __str__(self) -> str:
        return gettext("Staff act %(number)d") % {"number": self.pk}
