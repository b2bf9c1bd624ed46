"""What public matches have earned a player, and what the next one will."""

from django.conf import settings
from django.core.validators import MaxValueValidator
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.plumbing.compiled import compiled
from rules_engine.review.luck import okeys_expected
from tables import kinds
from tables.models.table import Table

PROVISIONAL_MATCHES = 10
"""A rating joins the leaderboard after this many matches."""


class Family(models.TextChoices):
    OKEY = "okey", _("Okey")
    OKEY_101 = "101", _("Okey 101")
    OKEY_51 = "51", _("Okey 51")


class Career(models.Model):
    """One player's public matches of one game, added up."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="careers", db_index=False)
    family = models.CharField(max_length=8, choices=Family)

    sp = models.PositiveIntegerField(default=0)
    mu = models.FloatField()
    sigma = models.FloatField()
    rating = models.IntegerField()

    matches = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    walkouts = models.PositiveIntegerField(default=0)
    hands = models.PositiveIntegerField(default=0)
    # At running tables. Every fifth of each is also one of the matches, wins or walk-outs above.
    running_hands = models.PositiveIntegerField(default=0, db_default=0)
    running_wins = models.PositiveIntegerField(default=0, db_default=0)
    running_walkouts = models.PositiveIntegerField(default=0, db_default=0)

    plain_finishes = models.PositiveIntegerField(default=0)
    okey_finishes = models.PositiveIntegerField(default=0)
    pairs_finishes = models.PositiveIntegerField(default=0)
    pairs_okey_finishes = models.PositiveIntegerField(default=0)
    # These are counted among the four kinds above too.
    finishes_in_one_go = models.PositiveIntegerField(default=0)

    tiles_dealt = models.PositiveIntegerField(default=0)
    okeys_dealt = models.PositiveIntegerField(default=0)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["user", "family"], name="one_career_a_game")]
        indexes = [
            models.Index(fields=["family", "-sp", "user"], name="career_by_sp"),
            models.Index(fields=["family", "-wins", "user"], name="career_by_wins"),
            models.Index(
                fields=["family", "-rating", "user"],
                condition=Q(matches__gte=PROVISIONAL_MATCHES),
                name="career_by_rating",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.family} of user {self.user_id}"

    @property
    def is_provisional(self) -> bool:
        return self.matches < PROVISIONAL_MATCHES

    @property
    def win_percent(self) -> int:
        """With the hands that have yet to add up to a match."""
        whole = kinds.RUNNING.to_a_match
        won = self.wins * whole + self.running_wins % whole
        return round(100 * won / max(self.matches * whole + self.running_hands % whole, 1))

    @property
    def finishes(self) -> int:
        return self.plain_finishes + self.okey_finishes + self.pairs_finishes + self.pairs_okey_finishes

    @property
    def okeys_expected(self) -> float:
        return float(okeys_expected(self.tiles_dealt))


class Rated(models.Model):
    """A match that has been counted in a career, and the rating that it left."""

    career = models.ForeignKey(Career, models.CASCADE, related_name="history", db_index=False)
    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    at = models.DateTimeField()
    rating = models.IntegerField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["table", "career"], name="a_match_counts_once")]
        indexes = [models.Index(fields=["career", "at", "id"], name="rated_by_career")]

    def __str__(self) -> str:
        return f"{self.rating} after {self.table_id}"


_AT_MOST = [MaxValueValidator(1000)]


class Rewards(models.Model):
    """What a public match gives. With no row, the defaults hold."""

    sp_first = models.PositiveSmallIntegerField(_("SP for first place"), default=20, validators=_AT_MOST)
    sp_second = models.PositiveSmallIntegerField(_("SP for second place"), default=10, validators=_AT_MOST)
    sp_third = models.PositiveSmallIntegerField(_("SP for third place"), default=5, validators=_AT_MOST)
    sp_fourth = models.PositiveSmallIntegerField(_("SP for fourth place"), default=2, validators=_AT_MOST)
    xp_per_hand = models.PositiveSmallIntegerField(_("XP for a hand played"), default=5, validators=_AT_MOST)
    xp_per_win = models.PositiveSmallIntegerField(_("XP for a win"), default=25, validators=_AT_MOST)

    class Meta:
        verbose_name = _("match rewards")
        verbose_name_plural = _("match rewards")
        default_permissions = ("view", "change")
        constraints = [models.CheckConstraint(condition=Q(id=1), name="rewards_one_row")]

    def __str__(self) -> str:
        return str(_("Match rewards"))

    @classmethod
    def current(cls) -> "Rewards":
        return next(iter(_stored_rewards()), None) or cls(pk=1)

    def sp_for(self, place: int) -> int:
        return (self.sp_first, self.sp_second, self.sp_third, self.sp_fourth)[place - 1]


@compiled
def _stored_rewards() -> models.QuerySet[Rewards]:
    return Rewards.objects.filter(pk=1)
