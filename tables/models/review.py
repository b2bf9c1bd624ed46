"""Looking back at a match: who has shared it, each player's review, and moves taken back."""

from django.db import models
from django.db.models import Q

from tables.models.seat import Seat
from tables.models.table import Table


class Share(models.Model):
    """A player's leave for anybody with the link to see a match that is otherwise for its players."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="share")
    shared_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Share by seat {self.seat_id}"


class Review(models.Model):
    """One player's review of one match. It grows by a hand at a time."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="review")
    hands = models.PositiveSmallIntegerField()
    done = models.PositiveSmallIntegerField(default=0)
    findings = models.JSONField(default=list)
    # Its place in the queue, or null once it is complete or has been given up.
    queued_at = models.DateTimeField(null=True)
    claimed_until = models.DateTimeField(null=True)
    # How often the next hand has been begun.
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(fields=["queued_at"], condition=Q(queued_at__isnull=False), name="review_queue")
        ]

    def __str__(self) -> str:
        return f"Review of seat {self.seat_id}"

    @property
    def status(self) -> str:
        if self.done == self.hands:
            return "done"
        return "failed" if self.queued_at is None else "working"


class TakeBack(models.Model):
    """Kept so that a request which is sent twice takes back one move."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="take_backs", db_index=False)
    request_id = models.CharField(max_length=64)
    version = models.PositiveIntegerField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["table", "request_id"], name="a_take_back_acts_once")]

    def __str__(self) -> str:
        return f"Take back at {self.table_id}"
