"""Weeks, their groups, and the results from which every score can be worked out again."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from leagues.divisions import GROUP_SIZE, Division
from tables.models import Table
from tables.models.careers import Family


class Week(models.Model):
    """A week in which somebody played. Weeks pass through their stages strictly one after another."""

    class Stage(models.TextChoices):
        # Results are kept, but nobody's division is known yet.
        WAITING = "waiting", _("Waiting for the week before")
        OPEN = "open", _("Open")
        # Scores are final, and groups are being settled.
        SEALED = "sealed", _("Rolling over")
        CLOSED = "closed", _("Closed")

    monday = models.DateField(_("Monday"), primary_key=True)
    stage = models.CharField(_("stage"), max_length=8, choices=Stage, default=Stage.WAITING)
    closed_at = models.DateTimeField(_("closed"), null=True, blank=True)

    class Meta:
        verbose_name = _("week")
        verbose_name_plural = _("weeks")
        default_permissions = ("view",)

    def __str__(self) -> str:
        return self.monday.isoformat()


class Group(models.Model):
    week = models.ForeignKey(Week, models.CASCADE, db_index=False, verbose_name=_("week"))
    family = models.CharField(_("game"), max_length=8, choices=Family)
    division = models.PositiveSmallIntegerField(_("division"), choices=Division)
    number = models.PositiveIntegerField(_("number"))
    size = models.PositiveSmallIntegerField(_("members"), default=0)
    is_settled = models.BooleanField(_("settled"), default=False)

    class Meta:
        verbose_name = _("league group")
        verbose_name_plural = _("league groups")
        default_permissions = ("view",)
        constraints = [
            models.UniqueConstraint(
                fields=["week", "family", "division", "number"], name="one_group_a_number"
            ),
            models.CheckConstraint(condition=Q(size__lte=GROUP_SIZE), name="group_never_overfull"),
        ]
        indexes = [
            models.Index(fields=["week", "family", "id"], condition=Q(is_settled=False), name="unsettled")
        ]

    def __str__(self) -> str:
        return f"{self.week_id} {self.get_family_display()} {self.get_division_display()} {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("league_group", args=[self.pk])


class Membership(models.Model):
    """A member's week at one game. Their division is the `next_division` of their latest one."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False, verbose_name=_("member")
    )
    family = models.CharField(_("game"), max_length=8, choices=Family)
    week = models.ForeignKey(Week, models.CASCADE, related_name="+", verbose_name=_("week"))
    group = models.ForeignKey(
        Group, models.CASCADE, related_name="memberships", verbose_name=_("league group")
    )

    sp = models.PositiveIntegerField(_("SP"), default=0)
    matches = models.FloatField(_("matches counted"), default=0)
    wins = models.FloatField(_("wins"), default=0)
    reached_at = models.DateTimeField(_("score reached"), null=True, blank=True)

    # These are written when the group is settled.
    rank = models.PositiveSmallIntegerField(_("rank"), null=True, blank=True)
    next_division = models.PositiveSmallIntegerField(
        _("next division"), choices=Division, null=True, blank=True
    )
    has_left = models.BooleanField(_("left the league"), default=False)
    chips = models.PositiveIntegerField(_("chips"), default=0)
    vip_days = models.PositiveSmallIntegerField(_("days of VIP"), default=0)
    title = models.CharField(_("title"), max_length=32, blank=True)
    is_held = models.BooleanField(_("prize waits for a suspension to end"), default=False)

    class Meta:
        verbose_name = _("membership")
        verbose_name_plural = _("memberships")
        default_permissions = ("view",)
        constraints = [models.UniqueConstraint(fields=["user", "family", "week"], name="one_group_a_week")]
        indexes = [models.Index(fields=["user"], condition=Q(is_held=True), name="held_prizes")]

    def __str__(self) -> str:
        return f"{self.user_id} in group {self.group_id}"


class Result(models.Model):
    """A member's public match or hand, whether or not it is among the first of its week."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    family = models.CharField(max_length=8, choices=Family)
    week = models.ForeignKey(Week, models.CASCADE, related_name="+", db_index=False)
    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    ended_at = models.DateTimeField()
    # None for a walk-out.
    place = models.PositiveSmallIntegerField(null=True)
    # All four seats tied, so first place is no win.
    is_drawn = models.BooleanField(default=False)
    sp = models.PositiveIntegerField()
    # A running table's hand, which weighs a fifth of a match.
    is_hand = models.BooleanField(default=False, db_default=False)
    is_scored = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["table", "user"], name="a_result_counts_once")]
        indexes = [
            models.Index(fields=["user", "week", "family"], name="result_by_member"),
            models.Index(fields=["week", "ended_at"], condition=Q(is_scored=False), name="unscored_results"),
        ]

    def __str__(self) -> str:
        return f"{self.sp} SP at {self.table_id}"

    @property
    def is_win(self) -> bool:
        return self.place == 1 and not self.is_drawn


class Absence(models.Model):
    """A time for which a member opted out. Its dates let a late rollover judge a week as it stood."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    since = models.DateTimeField()
    until = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["user"], condition=Q(until=None), name="one_open_absence")
        ]

    def __str__(self) -> str:
        return f"{self.user_id} since {self.since}"
