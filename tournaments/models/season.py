"""A club's season: its terms alone. The table is worked out from its events' results."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import Club


class Season(models.Model):
    club = models.ForeignKey(Club, models.PROTECT, "seasons")
    name = models.CharField(_("name"), max_length=60)
    # From first place down, and then what each later place gets.
    points = models.JSONField()
    later_points = models.PositiveSmallIntegerField(default=1)
    # How many of a player's results count. None is all.
    best = models.PositiveSmallIntegerField(null=True, blank=True)
    begun_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, blank=True)
    # The ids of those who were banned or deleted when it ended. A later going changes no champion.
    gone = models.JSONField(default=list)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.pk])
