"""What is said at a table, who does not want to hear whom, who has joined voice, and who has been treated."""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from tables.models.seat import Seat
from tables.models.table import Table
from tables.models.word_filter import Scope, check_listable

LONGEST_MESSAGE = 300


class ChatMessage(models.Model):
    """Either a `phrase`, or a `text` as typed and as `shown` through the word filter."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    phrase = models.CharField(max_length=24, blank=True)
    text = models.CharField(max_length=LONGEST_MESSAGE, blank=True)
    shown = models.CharField(max_length=LONGEST_MESSAGE, blank=True)
    # The ids of the users it reached. Whoever sits down later is not told what was said before.
    audience = models.JSONField(default=list)
    sent_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Message {self.pk} at table {self.table_id}"


class FilteredWord(models.Model):
    word = models.CharField(
        _("word"),
        max_length=40,
        unique=True,
        validators=[check_listable],
        help_text=_("One word in its true spelling. Capitals and disguises are caught by themselves."),
    )
    scope = models.CharField(_("hidden"), max_length=8, choices=Scope, default=Scope.WHOLE)

    class Meta:
        verbose_name = _("filtered word")
        verbose_name_plural = _("filtered words")
        ordering = ["word"]

    def __str__(self) -> str:
        return self.word


class Hush(models.Model):
    """A seat that a player has muted or blocked at one table.

    A block of a person is the accounts app's. It is kept here for a bot, whose menu must act like anybody's.
    """

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+", db_index=False)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    is_block = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "by", "is_block"], name="one_hush_a_seat")]

    def __str__(self) -> str:
        return f"{self.by_id} hushes seat {self.seat_id}"


class VoicePeer(models.Model):
    """A seat that has joined voice. It counts only while the socket that joined still holds the seat."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="+")
    connection = models.CharField(max_length=32)
    # New at each joining, so that the others can tell a page that has started afresh.
    key = models.CharField(max_length=16)

    def __str__(self) -> str:
        return self.key


class Treat(models.Model):
    """Tea, coffee or a simit that one player has bought another."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    giver = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    recipient = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=12)
    # The hand for which it stands, counted from 0.
    hand = models.PositiveSmallIntegerField()
    # It was bought with no match in play, so it follows its recipient to the next that is dealt.
    is_early = models.BooleanField()
    sent_at = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["table", "hand", "giver", "recipient"], name="one_treat_a_hand")
        ]

    def __str__(self) -> str:
        return f"{self.kind} for {self.recipient_id}"
