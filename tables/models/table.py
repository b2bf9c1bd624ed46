"""A table: one match, from the first seat taken to the last move."""

import secrets

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from economy.models import Tier
from rules_engine import PRESETS, Game, commitment
from tables import kinds

ID_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"
ID_LENGTH = 12


class Status(models.TextChoices):
    WAITING = "waiting", _("Waiting")
    PLAYING = "playing", _("Playing")
    FINISHED = "finished", _("Finished")
    CLOSED = "closed", _("Closed with no result")


class Clock(models.TextChoices):
    FILL = "fill"
    DEAL = "deal"
    TURN = "turn"
    EXTRA = "extra"


LIVE = (Status.WAITING, Status.PLAYING)


def new_table_id() -> str:
    return "".join(secrets.choice(ID_ALPHABET) for _letter in range(ID_LENGTH))


def new_secret() -> str:
    return secrets.token_hex(32)


class Table(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_table_id, editable=False)
    kind = models.CharField(_("kind"), max_length=16, choices=kinds.choices)
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.WAITING)
    preset = models.CharField(_("game"), max_length=32)
    rules = models.JSONField(_("rules"))
    # None is the site's usual turn.
    turn_seconds = models.PositiveSmallIntegerField(_("seconds for a turn"), null=True, blank=True)

    # These two give away every tile. Nothing may show them while the match is live.
    secret = models.CharField(max_length=64, default=new_secret, editable=False)
    state = models.JSONField(null=True, editable=False)

    version = models.PositiveIntegerField(default=0)
    # The version of the last move or deal. Only those make a move in flight stale.
    game_version = models.PositiveIntegerField(default=0)

    clock = models.CharField(max_length=8, choices=Clock, blank=True)
    clock_ends_at = models.DateTimeField(null=True, blank=True)
    clock_length = models.DurationField(null=True, blank=True)
    bot_at = models.DateTimeField(null=True, blank=True)
    due_at = models.DateTimeField(null=True, blank=True)

    # What a waiting public table remembers, so that standing up and sitting again changes neither:
    # when its countdown ends, and the seat that each user's lot gave.
    countdown_ends_at = models.DateTimeField(null=True, editable=False)
    drawn = models.JSONField(default=dict, db_default={}, editable=False)

    # A running table is the run of tables that share a company, one for each round.
    company = models.CharField(max_length=ID_LENGTH, blank=True, db_default="", editable=False)
    round = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    # Until its deal: whose places it keeps, and what it waits for. See `tables.play.gathering`.
    gathering = models.JSONField(null=True, editable=False)

    # Set by the first spectator. Until then no frame is made for them.
    is_watched = models.BooleanField(default=False, db_default=False, editable=False)

    # The terms are copied from the tier, so that a later change to it leaves this match alone.
    tier = models.CharField(_("tier"), max_length=12, choices=Tier.Slug, blank=True)
    stake = models.PositiveIntegerField(_("stake"), default=0)
    bot_level = models.CharField(max_length=8, default="medium")
    least_people = models.PositiveSmallIntegerField(default=1, help_text=_("Bots fill the other seats."))

    code = models.CharField(_("room code"), max_length=12, blank=True)
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="hosted_tables"
    )
    # The id of the user who has the host's powers while the host is gone; see `tables.play.hosts`.
    stand_in = models.PositiveBigIntegerField(null=True, editable=False)
    host_awaited_until = models.DateTimeField(null=True, editable=False)
    removed = models.JSONField(default=list, blank=True, help_text=_("Users whom the host has sent away."))

    # A club's room, or a table of its event. Unless the club is open, only its members may see the match.
    club = models.ForeignKey(
        "accounts.Club", models.PROTECT, null=True, editable=False, related_name="tables", db_index=False
    )

    event_name = models.CharField(_("event"), max_length=200, blank=True)
    event_url = models.CharField(max_length=200, blank=True)
    cap_at = models.DateTimeField(null=True, blank=True, help_text=_("The hand in play then is the last."))
    paused_at = models.DateTimeField(null=True, blank=True)

    created_at = models.DateTimeField(_("created"))
    vacated_at = models.DateTimeField(null=True, blank=True, help_text=_("When somebody last stood up."))
    started_at = models.DateTimeField(_("started"), null=True, blank=True)
    ended_at = models.DateTimeField(_("ended"), null=True, blank=True)

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")
        permissions = [("void_table", _("Can void a live match"))]
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="table_due"),
            models.Index(fields=["status", "kind", "created_at"], name="table_listed"),
            models.Index(fields=["code", "created_at"], name="table_code"),
            models.Index(fields=["company", "round"], name="table_company"),
            models.Index(fields=["kind", "ended_at"], name="table_ended"),
            models.Index(fields=["club", "status"], condition=Q(club__isnull=False), name="table_club"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["code"], condition=Q(status__in=LIVE) & ~Q(code=""), name="one_live_table_a_room"
            )
        ]

    def __str__(self) -> str:
        return f"{self.title} {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.pk])

    @property
    def policy(self) -> kinds.Policy:
        return kinds.POLICIES[self.kind]

    @property
    def game(self) -> Game:
        return PRESETS[self.preset]

    @property
    def title(self) -> str:
        return gettext(self.game.title)

    @property
    def commitment(self) -> str:
        return commitment(bytes.fromhex(self.secret))

    @property
    def is_live(self) -> bool:
        return self.status in LIVE

    @property
    def is_waiting_room(self) -> bool:
        return self.status == Status.WAITING and self.policy.has_host
