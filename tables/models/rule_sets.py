"""Rules that a member has saved under a name."""

from django.conf import settings
from django.db import models

LONGEST_NAME = 40


class RuleSet(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="rule_sets")
    name = models.CharField(max_length=LONGEST_NAME)
    rules = models.JSONField()
    turn_seconds = models.PositiveSmallIntegerField(null=True, blank=True)
    saved_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
