"""Who takes part."""

import uuid

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from tournaments.models.tournament import Tournament


class Status(models.TextChoices):
    WAITING = "waiting", _("On the waiting list")
    REGISTERED = "registered", _("Registered")
    PLAYING = "playing", _("Playing")
    LEFT = "left", _("Dropped out")
    OUT = "out", _("Knocked out")
    DISQUALIFIED = "disqualified", _("Disqualified")


# An entry that has not played yet. Withdrawing deletes it, and returns the fee.
UNPLAYED = (Status.WAITING, Status.REGISTERED)


def public_name(user: User) -> str:
    """Others' standings rest on a banned member's results, so those stay, but the name does not."""
    return gettext("Closed account") if user.is_banned else user.username


class Entry(models.Model):
    """One entrant: a player, or a pair in a partnership event."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, "entries", verbose_name=_("tournament"))
    status = models.CharField(_("status"), max_length=12, choices=Status)
    entered_at = models.DateTimeField(_("entered"))
    rank = models.PositiveSmallIntegerField(_("final rank"), null=True, blank=True)

    # Set on an entry that is read for somebody who may know its walk-ins' names.
    is_named = False

    class Meta:
        verbose_name = _("entry")
        verbose_name_plural = _("entries")
        default_permissions = ("view",)
        ordering = ["pk"]

    def __str__(self) -> str:
        return " & ".join(each.user.username for each in self.participants.all()) or self.public_name

    @property
    def public_name(self) -> str:
        members = [public_name(each.user) for each in self.participants.all()]
        return " & ".join(members or [each.shown(self.is_named) for each in self.walk_ins.all()])

    @property
    def user_ids(self) -> list[int]:
        return [each.user_id for each in self.participants.all()]

    @property
    def is_checked_in(self) -> bool:
        return all(each.is_checked_in for each in self.participants.all())

    @property
    def has_played(self) -> bool:
        return self.status not in UNPLAYED

    @property
    def is_still_in(self) -> bool:
        return self.status in (Status.REGISTERED, Status.PLAYING)


class Participant(models.Model):
    """A member in an entry. Each pays their own fee, and checks in for themselves."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, "participants", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, "participants")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, "participations")
    # Names this one registration in ledger keys: the same member may withdraw and register again.
    ticket = models.UUIDField(default=uuid.uuid4, editable=False)
    # True for as long as the event keeps the member from other tables.
    is_checked_in = models.BooleanField(default=False)
    prize = models.PositiveBigIntegerField(_("prize"), default=0)

    class Meta:
        default_permissions = ()
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "user"], name="one_entry_a_member"),
            models.UniqueConstraint(
                fields=["user"], condition=Q(is_checked_in=True), name="one_event_at_a_time"
            ),
        ]

    def __str__(self) -> str:
        return self.user.username


class PartnerRequest(models.Model):
    """Nothing is paid, and no place is taken, until the recipient accepts."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, "partner_requests", db_index=False)
    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "+")
    recipient = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "+")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["tournament", "sender"], name="one_partner_asked")]

    def __str__(self) -> str:
        return f"{self.sender_id} asks {self.recipient_id}"


class Invitation(models.Model):
    """To a member or to an address, never both. An address is kept alike whether or not a member has it."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, "invitations", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "+", null=True, blank=True)
    address = models.CharField(max_length=254, blank=True, db_index=True)
    is_sent = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["tournament", "user", "address"], name="invited_once")]

    def __str__(self) -> str:
        return f"{self.pk} to {self.tournament_id}"
