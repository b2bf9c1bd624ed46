"""Mail on its way to the mail server."""

from django.db import models

from accounts.models.reach import Call
from accounts.models.user import User


class Mail(models.Model):
    """Its text may hold a link that opens an account, so no page shows it and it is deleted once sent."""

    class Fault(models.TextChoices):
        # The server takes no mail at all, or only not this one.
        DELAYED = "delayed"
        DEFERRED = "deferred"
        REFUSED = "refused"

    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    # A call's mail has no address or text here. It is written when its turn comes, if it is still true.
    call = models.ForeignKey(Call, models.CASCADE, null=True, related_name="+")
    address = models.EmailField()
    subject = models.TextField()
    body = models.TextField()
    due_at = models.DateTimeField(db_index=True)
    expires_at = models.DateTimeField()
    # While this lies ahead, a worker is talking to the mail server.
    claimed_until = models.DateTimeField(null=True)
    attempts = models.PositiveIntegerField(default=0)
    fault = models.CharField(max_length=8, choices=Fault, blank=True)

    def __str__(self) -> str:
        return f"Mail {self.pk}"
