"""What the site has to tell a member."""

from django.db import models
from django.db.models import Q

from accounts.models.user import User


class Notice(models.Model):
    """A line on the Messages page, kept as a template so that it is read in the reader's language."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=120)
    template = models.TextField()
    params = models.JSONField(default=dict)
    url = models.CharField(max_length=200, blank=True)
    sent_at = models.DateTimeField(db_index=True)
    is_read = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_notice_a_key")]
        indexes = [models.Index(fields=["user"], condition=Q(is_read=False), name="unread_notices")]

    def __str__(self) -> str:
        return f"{self.key} to {self.user_id}"


class Summons(models.Model):
    """A page to which a member's browser is to be taken."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    url = models.CharField(max_length=200)
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.user_id} to {self.url}"
