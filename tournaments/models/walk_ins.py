"""Those who play with real tiles. They need no account."""

import re

from django.conf import settings
from django.db import models
from django.utils.translation import gettext

from tournaments.models.entries import Entry
from tournaments.models.play import Match
from tournaments.models.tournament import Tournament

LONGEST_NAME = 40
MOST_INITIALS = 3


class WalkIn(models.Model):
    """A name in an entry. At a club's events, the same `key` is the same person."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, "walk_ins", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, "walk_ins")
    # Empty once it is erased. The key is then random, and it is never shown.
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    key = models.TextField(db_index=True)
    # The member who has agreed that this is them, and one who is asked and has not answered.
    member = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, "walk_ins", null=True, blank=True)
    asked = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, "+", null=True, blank=True)

    class Meta:
        default_permissions = ()
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["tournament", "key"], name="one_entry_a_name")]

    def __str__(self) -> str:
        return self.shown(named=False)

    def shown(self, named: bool) -> str:
        """In full for those whom `tournaments.event.naming` allows, and otherwise as initials."""
        if not self.name:
            return gettext("Erased name")
        if named:
            return self.name
        letters = [found[0] for word in self.name.split() if (found := re.search(r"[^\W\d_]", word))]
        return " ".join(f"{letter.replace('i', 'İ').upper()}." for letter in letters[:MOST_INITIALS])


class Slip(models.Model):
    """Totals that wait for an organiser: a table's own, or typed at the desk against somebody else's."""

    match = models.ForeignKey(Match, models.CASCADE, "slips")
    totals = models.JSONField()
    is_from_table = models.BooleanField()
    at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.totals} for match {self.match_id}"
