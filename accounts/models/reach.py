"""How a member may be reached while no tab is open, and what is on its way to them."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models.user import User


class CallKind(models.TextChoices):
    CHECK_IN = "check_in", _("Check-in is open")
    ROUND = "round", _("Your round is starting")
    TABLE = "table", _("A friend or your club has opened a table")
    LEAGUE = "league", _("Your league week is ending")


class Wish(models.Model):
    """A member's answer about one kind of call. With no row they have not been asked."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=8, choices=CallKind)
    by_push = models.BooleanField(default=False)
    by_mail = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["user", "kind"], name="one_wish_a_kind")]

    def __str__(self) -> str:
        return f"{self.kind} for {self.user_id}"


class Hours(models.Model):
    """A member's own clock. Everybody who wishes for a call has one."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="hours")
    zone = models.CharField(max_length=64)
    has_quiet = models.BooleanField(default=True)
    quiet_from = models.PositiveSmallIntegerField(default=23)
    quiet_until = models.PositiveSmallIntegerField(default=8)
    # What their browser asked for. It stands in while the member has chosen no language.
    language = models.CharField(max_length=16)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.user_id} in {self.zone}"

    def is_quiet(self, now: datetime) -> bool:
        hour = now.astimezone(ZoneInfo(self.zone)).hour
        return self.has_quiet and (hour - self.quiet_from) % 24 < (self.quiet_until - self.quiet_from) % 24

    def next_quiet(self, now: datetime) -> datetime:
        if not self.has_quiet:
            return datetime.max.replace(tzinfo=UTC)
        local = now.astimezone(ZoneInfo(self.zone))
        day = local.date() + timedelta(days=local.hour >= self.quiet_from)
        return datetime.combine(day, time(self.quiet_from), local.tzinfo).astimezone(UTC)


class PushAddress(models.Model):
    """One browser's subscription. It counts only while the session is signed in as its member."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    session_key = models.CharField(max_length=40, db_index=True)
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    added_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"A browser of {self.user_id}"


class PushKey(models.Model):
    """The site's one signing key. Browsers subscribe to it, so it is kept with their addresses."""

    pem = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "The push key"


class Call(models.Model):
    """That a member has been called about something, so that they are not again. It holds no words."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=8, choices=CallKind)
    topic = models.CharField(max_length=40)
    made_at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["user", "kind", "topic"], name="one_call_a_topic")]
        indexes = [models.Index(fields=["kind", "made_at"], name="call_made")]

    def __str__(self) -> str:
        return f"{self.kind} {self.topic} to {self.user_id}"


class Push(models.Model):
    """A call on its way to one browser."""

    call = models.ForeignKey(Call, models.CASCADE, related_name="+")
    # With no constraint, so that signing out cannot fail on a call that is made at that moment.
    address = models.ForeignKey(PushAddress, models.CASCADE, related_name="+", db_constraint=False)
    due_at = models.DateTimeField(db_index=True)
    # While this lies ahead, a worker is talking to the push services.
    claimed_until = models.DateTimeField(null=True)
    attempts = models.PositiveIntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Push {self.pk}"
