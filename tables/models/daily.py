"""The deal of the day, each player's try at it, and how many have made each score.

A score is a lead over the mean of three bots, so it is stored in thirds of a point.
"""

from datetime import datetime

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext

from economy.ledger import site_day
from rules_engine import PRESETS, commitment
from tables.models.seat import LAYOUT_LENGTH
from tables.models.table import ID_LENGTH, new_table_id

REQUEST_ID_LENGTH = 64


class DailyDeal(models.Model):
    """Written once, and never changed."""

    day = models.DateField()
    preset = models.CharField(max_length=32)
    # These give tiles away. Nothing may show them until the day is over.
    secret = models.CharField(max_length=64)
    bot_seed = models.PositiveBigIntegerField()
    hard_moves = models.JSONField()
    par = models.IntegerField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["day", "preset"], name="one_deal_a_day")]

    def __str__(self) -> str:
        return f"{self.preset} on {self.day}"

    def get_absolute_url(self) -> str:
        return reverse("daily_deal", args=[self.day, self.preset])

    @property
    def title(self) -> str:
        return gettext(PRESETS[self.preset].title)

    @property
    def commitment(self) -> str:
        return commitment(bytes.fromhex(self.secret))

    def is_over(self, now: datetime) -> bool:
        return self.day < site_day(now)


class DailyTry(models.Model):
    """A player has one try that was begun on the deal's own day, and their latest practice."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_table_id, editable=False)
    deal = models.ForeignKey(DailyDeal, models.PROTECT, related_name="tries", db_index=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="daily_tries", db_index=False
    )
    is_practice = models.BooleanField()
    begun_at = models.DateTimeField()

    # Every seat's, so that no later bot changes a hand that was played. `version` is their number.
    moves = models.JSONField(default=list)
    version = models.PositiveIntegerField(default=0)
    last_request = models.CharField(max_length=REQUEST_ID_LENGTH, blank=True)
    layout = models.CharField(max_length=LAYOUT_LENGTH, blank=True)

    ended_at = models.DateTimeField(null=True)
    score = models.IntegerField(null=True)
    # The days running on which the player had ended a try in time. 0 unless this is one of those.
    streak = models.PositiveIntegerField(default=0)
    # Whether `DailyScore` holds it: it counts, and its player is not banned.
    is_tallied = models.BooleanField(default=False)
    review = models.JSONField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["user", "deal", "is_practice"], name="one_daily_try")]
        indexes = [
            models.Index(
                fields=["deal", "-score", "ended_at"], condition=Q(is_tallied=True), name="daily_best"
            )
        ]

    def __str__(self) -> str:
        return f"Try {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("daily_table", args=[self.pk])

    @property
    def counts(self) -> bool:
        return self.streak > 0


class DailyScore(models.Model):
    """Charts and ranks are read from these, so that they cost the same however many have played."""

    deal = models.ForeignKey(DailyDeal, models.PROTECT, related_name="scores", db_index=False)
    score = models.IntegerField()
    players = models.PositiveIntegerField(default=0)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["deal", "score"], name="one_daily_score")]

    def __str__(self) -> str:
        return f"{self.players} with {self.score}"
