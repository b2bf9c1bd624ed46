"""Who sits at a table."""

import uuid
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from tables.kinds import Policy
from tables.models.table import Table

SEATS = 4
LAYOUT_LENGTH = 1024
# A seat taken over is never played better than this, so that leaving is no way to win.
STAND_IN_LEVEL = "medium"


class Control(models.TextChoices):
    """Who makes a seat's moves."""

    PLAYER = "player", _("The player")
    REPLACED = "replaced", _("A bot, until the player returns")
    LEFT = "left", _("A bot, as the player left")
    BOT = "bot", _("A bot")


class Patience(models.TextChoices):
    """What a player who waits at a running table has asked for."""

    DEAL_NOW = "now"
    WAIT_ON = "on"


class Seat(models.Model):
    """A seat that is taken. Standing up before the deal deletes the row."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField(_("seat"))
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="seats"
    )
    # Names this one sitting in ledger keys: the same player may sit, stand and sit again.
    ticket = models.UUIDField(default=uuid.uuid4, editable=False)
    control = models.CharField(_("played by"), max_length=8, choices=Control, default=Control.PLAYER)
    # True while the seat counts as its user's one live table.
    engaged = models.BooleanField(default=False)

    name = models.CharField(_("name"), max_length=150)
    # What a guest typed. Only the players of a private room are shown it, and only at the table.
    room_name = models.CharField(max_length=20, blank=True, default="", db_default="")
    face = models.CharField(max_length=24, blank=True, default="", db_default="")
    guest = models.BooleanField(default=False, db_default=False)
    vip = models.BooleanField(default=False)
    frame = models.CharField(max_length=50, blank=True)
    title = models.CharField(max_length=50, blank=True)
    language = models.CharField(max_length=16, blank=True)
    rating = models.FloatField(default=0)
    fee_percent = models.PositiveSmallIntegerField(default=0)
    salt = models.CharField(max_length=64, blank=True)

    # Presence is a lease, held by one connection in one web process.
    connection = models.CharField(max_length=32, blank=True)
    process = models.CharField(max_length=48, blank=True)
    connected = models.BooleanField(default=False)
    absent_since = models.DateTimeField(null=True, blank=True)
    # The absence is the site's fault, so the clock waits.
    excused = models.BooleanField(default=False)

    ready = models.BooleanField(default=False)
    spare = models.DurationField(default=timedelta)
    timeouts_in_a_row = models.PositiveSmallIntegerField(default=0)
    was_replaced = models.BooleanField(default=False)
    turns = models.PositiveIntegerField(default=0)
    own_turns = models.PositiveIntegerField(default=0)

    # At a running table. An evening is one occupant's run of seats, and the tally is of its earlier hands.
    evening = models.PositiveBigIntegerField(null=True, editable=False)
    tally = models.JSONField(null=True, editable=False)
    waiting_since = models.DateTimeField(null=True, editable=False)
    patience = models.CharField(max_length=4, choices=Patience, blank=True, db_default="", editable=False)
    least_people = models.PositiveSmallIntegerField(default=1, db_default=1, editable=False)
    # The ids of the friend with whom the player sat down as a partner, and of the one whom they joined.
    partner = models.PositiveBigIntegerField(null=True, editable=False)
    joined = models.PositiveBigIntegerField(null=True, editable=False)
    # False for two of whom one joined the other: the hand gives them no SP, rating or league place.
    counts = models.BooleanField(default=True, db_default=True, editable=False)
    # The player has said that this hand is their last.
    leaving = models.BooleanField(default=False, db_default=False, editable=False)

    place = models.PositiveSmallIntegerField(_("place"), null=True, blank=True)
    total = models.IntegerField(_("total"), null=True, blank=True)
    prize = models.PositiveIntegerField(_("prize"), default=0)
    fee = models.PositiveIntegerField(_("fee"), default=0)
    sp = models.PositiveIntegerField(_("SP"), default=0)
    xp = models.PositiveIntegerField(_("XP"), default=0)
    rating_change = models.IntegerField(_("rating change"), null=True, blank=True)

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        ordering = ["number"]
        indexes = [
            models.Index(fields=["process"], condition=Q(connected=True), name="seat_lease"),
            models.Index(fields=["evening"], condition=Q(evening__isnull=False), name="seat_evening"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_player_a_seat"),
            models.UniqueConstraint(fields=["table", "user"], name="one_seat_a_player"),
            models.UniqueConstraint(
                fields=["user"], condition=Q(engaged=True), name="one_live_table_a_player"
            ),
            models.CheckConstraint(condition=Q(number__lt=SEATS), name="four_seats"),
        ]

    def __str__(self) -> str:
        return self.name

    def name_at(self, policy: Policy) -> str:
        """What the other players at a table of this kind read."""
        return self.room_name if self.room_name and policy.is_among_friends else self.name

    @property
    def is_bot(self) -> bool:
        return self.control == Control.BOT

    @property
    def has_left(self) -> bool:
        return self.control == Control.LEFT

    @property
    def is_self_played(self) -> bool:
        return self.control == Control.PLAYER


class Layout(models.Model):
    """A rack as its player arranged it. A row of its own, so that arranging takes no table lock."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True)
    text = models.CharField(max_length=LAYOUT_LENGTH, blank=True)
    arranged_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Layout of seat {self.seat_id}"
