"""An event: its terms, and how far it has come."""

import secrets
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import Club
from rules_engine import PRESETS, Game
from tables.models.seat import SEATS
from tournaments.models.season import Season

LEAST_WITH_A_FEE = 8


class Format(models.TextChoices):
    SWISS = "swiss", _("Swiss")
    KNOCKOUT = "knockout", _("Knockout")
    SWISS_FINAL = "swiss-final", _("Swiss, then a final")


class Repeat(models.IntegerChoices):
    """In days."""

    ONCE = 0, _("Once")
    DAILY = 1, _("Every day")
    WEEKLY = 7, _("Every week")
    FORTNIGHTLY = 14, _("Every two weeks")


class Stage(models.TextChoices):
    SCHEDULED = "scheduled", _("Scheduled")
    REGISTRATION = "registration", _("Registration open")
    CHECK_IN = "check-in", _("Check-in open")
    PLAYING = "playing", pgettext_lazy("stage", "In play")
    CONFIRMING = "confirming", _("Prizes to be confirmed")
    FINISHED = "finished", _("Finished")
    CANCELLED = "cancelled", _("Cancelled")


COMING = (Stage.SCHEDULED, Stage.REGISTRATION, Stage.CHECK_IN)
UNDER_WAY = (Stage.CHECK_IN, Stage.PLAYING)
OVER = (Stage.FINISHED, Stage.CANCELLED)


def new_seed() -> str:
    return secrets.token_hex(16)


class Tournament(models.Model):
    name = models.CharField(_("name"), max_length=80)
    description = models.TextField(_("description"), max_length=2000, blank=True)
    # A club's event is run by whoever organises the club at the time. See `tournaments.event.rights`.
    organisers = models.ManyToManyField(
        settings.AUTH_USER_MODEL, related_name="organised", verbose_name=_("organisers")
    )
    club = models.ForeignKey(Club, models.PROTECT, "events", null=True, blank=True, verbose_name=_("club"))
    season = models.ForeignKey(
        Season, models.SET_NULL, "events", null=True, blank=True, verbose_name=_("season")
    )
    # What the TV link holds, if there is one. The events of a series share it.
    tv_key = models.CharField(max_length=16, null=True, db_index=True, editable=False)  # noqa: DJ001

    has_real_tiles = models.BooleanField(_("real tiles"), default=False)
    format = models.CharField(_("format"), max_length=12, choices=Format, default=Format.SWISS)
    rules = models.JSONField(_("rules"))
    # None is the site's usual turn.
    turn_seconds = models.PositiveSmallIntegerField(_("seconds for a turn"), null=True, blank=True)
    swiss_rounds = models.PositiveSmallIntegerField(_("Swiss rounds"), default=4)
    cap_minutes = models.PositiveSmallIntegerField(_("time cap, in minutes"), default=25)
    break_seconds = models.PositiveSmallIntegerField(_("break between rounds, in seconds"), default=60)

    size = models.PositiveSmallIntegerField(_("most entrants"), default=64)
    by_invitation = models.BooleanField(_("by invitation"), default=False)
    min_level = models.PositiveSmallIntegerField(_("minimum level"), default=1)
    fee = models.PositiveIntegerField(_("entry fee"), default=0)
    shares = models.JSONField(_("prize shares"))
    house_chips = models.PositiveBigIntegerField(_("house chips"), default=0)

    opens_at = models.DateTimeField(_("registration opens"))
    # An outage, a pause or a move of this one event changes `starts_at`, but not its `series_date`.
    starts_at = models.DateTimeField(_("starts"))
    # The start that the organiser last chose for the series, and how many days after it this event belongs.
    planned_at = models.DateTimeField()
    days_after_planned = models.PositiveIntegerField(default=0)
    # How long before its start, on the clock, each event of a series opens. None is at once.
    opens_before = models.DurationField(null=True, blank=True)
    zone = models.CharField(_("time zone"), max_length=64)
    check_in_minutes = models.PositiveSmallIntegerField(_("check-in, in minutes"), default=15)
    repeat = models.PositiveSmallIntegerField(_("repeats"), choices=Repeat, default=Repeat.ONCE)

    stage = models.CharField(_("stage"), max_length=12, choices=Stage, default=Stage.SCHEDULED)
    round = models.PositiveSmallIntegerField(_("round"), default=0)
    # When the round was seated.
    seated_at = models.DateTimeField(null=True, blank=True)
    break_ends_at = models.DateTimeField(null=True, blank=True)
    paused_at = models.DateTimeField(null=True, blank=True)
    # Since when no player has been able to reach the site.
    stalled_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(_("ended"), null=True, blank=True)
    due_at = models.DateTimeField(null=True, blank=True)
    is_reminded = models.BooleanField(default=False)
    # A ruling changed who played on, so nobody can work out who would have been paid without it.
    is_swayed = models.BooleanField(default=False)
    # Orders entrants who are level, for seating. It is never shown.
    seed = models.CharField(max_length=32, default=new_seed, editable=False)
    version = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        default_permissions = ("add", "view")
        permissions = [
            ("fund_tournament", _("Can add house chips to a pool")),
            ("confirm_prizes", _("Can confirm prizes, or cancel an event")),
        ]
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="tournament_due"),
            models.Index(fields=["stage", "starts_at"], name="tournament_listed"),
        ]
        constraints = [
            models.CheckConstraint(condition=Q(by_invitation=False) | Q(fee=0), name="invitation_is_free")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.pk])

    @property
    def game(self) -> Game:
        return PRESETS[self.rules["preset"]]

    @property
    def game_title(self) -> str:
        return gettext(self.game.title)

    @property
    def hands(self) -> int:
        return int(self.rules.get("hands", self.game.options["hands"].default))

    @property
    def sides(self) -> int:
        """How many entrants share a table: four players, or two pairs."""
        return SEATS // 2 if self.game.teams else SEATS

    @property
    def is_for_chips(self) -> bool:
        return bool(self.fee or self.house_chips)

    @property
    def least_entrants(self) -> int:
        return LEAST_WITH_A_FEE if self.fee else self.sides

    @property
    def check_in_at(self) -> datetime:
        return self.starts_at - timedelta(minutes=self.check_in_minutes)

    @property
    def series_date(self) -> datetime:
        """In the event's zone, where adding days keeps the hour on the clock, even one that is skipped."""
        return self.planned_at.astimezone(ZoneInfo(self.zone)) + timedelta(days=self.days_after_planned)

    @property
    def last_late_round(self) -> int:
        """The last round that a newcomer may begin with, which leaves them half of the Swiss rounds."""
        return 1 if self.format == Format.KNOCKOUT else self.swiss_rounds // 2 + 1

    @property
    def takes_entries(self) -> bool:
        is_late = self.stage == Stage.PLAYING and self.round < self.last_late_round
        return not self.has_real_tiles and (is_late or self.stage in (Stage.REGISTRATION, Stage.CHECK_IN))

    @property
    def has_swiss_rounds_left(self) -> bool:
        return self.format != Format.KNOCKOUT and self.round < self.swiss_rounds

    @property
    def is_coming(self) -> bool:
        return self.stage in COMING

    @property
    def is_over(self) -> bool:
        return self.stage in OVER

    @property
    def is_under_way(self) -> bool:
        return self.stage in UNDER_WAY

    def is_decisive(self, round_number: int) -> bool:
        """Whether that round's tables decide who goes on, or who wins, rather than only give points."""
        return self.format == Format.KNOCKOUT or round_number > self.swiss_rounds
