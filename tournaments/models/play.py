"""What happened: the tables, their results and the log. Standings are worked out from these alone."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from tables.models import Table
from tournaments.models.entries import Entry
from tournaments.models.tournament import Tournament

LONGEST_REASON = 300


class Match(models.Model):
    """One table of one round. A replay is a new match with the same round and number.

    With real tiles it has no `table`, and a bye is a finished match of one side.
    """

    class State(models.TextChoices):
        LIVE = "live"
        FINISHED = "finished"
        VOID = "void"

    tournament = models.ForeignKey(Tournament, models.CASCADE, "matches")
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    table = models.OneToOneField(Table, models.PROTECT, related_name="+", null=True, blank=True)
    # What the QR code on a real table's card holds.
    code = models.UUIDField(null=True, blank=True, unique=True, editable=False)
    state = models.CharField(max_length=8, choices=State, default=State.LIVE)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "round", "number"], condition=~Q(state="void"), name="one_match_a_table"
            )
        ]

    def __str__(self) -> str:
        return f"{self.round}.{self.number}"


class Side(models.Model):
    """An entrant at a match or, with no entry, a bot. A pair holds `seat` and the seat opposite."""

    match = models.ForeignKey(Match, models.CASCADE, "sides", db_index=False)
    seat = models.PositiveSmallIntegerField()
    entry = models.ForeignKey(Entry, models.PROTECT, "sides", null=True, blank=True)
    total = models.IntegerField(null=True, blank=True)
    has_forfeited = models.BooleanField(default=False)
    lot = models.CharField(max_length=64, blank=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["match", "seat"], name="one_side_a_seat")]

    def __str__(self) -> str:
        return f"Seat {self.seat} of match {self.match_id}"


class Act(models.Model):
    """A line of the event's log, which everybody may read. One with no author is the site's."""

    class Kind(models.TextChoices):
        ANNOUNCEMENT = "announcement", _("Announcement")
        PAUSE = "pause", _("Paused")
        RESUMPTION = "resumption", _("Resumed")
        PENALTY = "penalty", _("Penalty")
        REVERSAL = "reversal", _("Penalty reversed")
        DISQUALIFICATION = "disqualification", _("Disqualified")
        REPLAY = "replay", _("Table voided, to be replayed")
        CANCELLATION = "cancellation", _("Cancelled with refunds")
        TOO_FEW = "too-few", _("Cancelled with refunds: too few entrants checked in")
        UNPLAYED = "unplayed", _("Cancelled with refunds: nobody is left to rank")
        MOVE = "move", _("Start time changed")
        HOUSE_CHIPS = "house-chips", _("House chips added")
        CONFIRMATION = "confirmation", _("Prizes confirmed")
        EARLY_CHECK_IN = "early-check-in", _("Check-in opened early")
        DELAY = "delay", _("Ten minutes added")
        START = "start", _("Started early")
        SHUT_OUT = "shut-out", _("Started early, without those who were missing")
        CHECK_IN = "check-in", _("Checked in at the desk")
        CHECK_OUT = "check-out", _("Checked out at the desk")
        LATECOMER = "latecomer", _("Joined late")
        WITHDRAWAL = "withdrawal", _("Withdrawn")
        RETURN = "return", _("Back in the event")
        UNSEATING = "unseating", _("Seating taken back")
        CORRECTION = "correction", _("Result corrected")
        ERASURE = "erasure", _("Name erased")
        LAPSE = "lapse", _("Ended by the site, as the desk had gone quiet")

    # These shut nobody out, so they are no rulings, and an organiser who plays may do them.
    COURTESIES = (Kind.EARLY_CHECK_IN, Kind.DELAY, Kind.START, Kind.CHECK_IN)

    tournament = models.ForeignKey(Tournament, models.CASCADE, "acts", verbose_name=_("tournament"))
    kind = models.CharField(_("act"), max_length=16, choices=Kind)
    at = models.DateTimeField(_("time"))
    round = models.PositiveSmallIntegerField(_("round"))
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, "+", null=True, blank=True, verbose_name=_("made by")
    )
    reason = models.CharField(_("reason"), max_length=LONGEST_REASON, blank=True)
    entry = models.ForeignKey(Entry, models.PROTECT, "+", null=True, blank=True, verbose_name=_("entry"))
    # Whom it concerns, where their entry may yet be withdrawn, which deletes it.
    member = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, "+", null=True, blank=True, verbose_name=_("player")
    )
    match = models.ForeignKey(Match, models.PROTECT, "+", null=True, blank=True)
    points = models.DecimalField(_("points"), max_digits=3, decimal_places=1, null=True, blank=True)
    chips = models.PositiveIntegerField(_("chips"), null=True, blank=True)
    reverses = models.OneToOneField("self", models.PROTECT, related_name="reversal", null=True, blank=True)

    class Meta:
        verbose_name = _("log line")
        verbose_name_plural = _("log")
        default_permissions = ("view",)

    def __str__(self) -> str:
        return self.get_kind_display()
