"""A message from the contact form."""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models.moderation import LONGEST_TEXT


class Enquiry(models.Model):
    class Status(models.TextChoices):
        OPEN = "open", _("Open")
        ANSWERED = "answered", _("Answered")
        CLOSED = "closed", _("Closed with no answer")

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+", verbose_name=_("player")
    )
    # As a visitor or a guest typed it, so it may be anybody's. A member is answered at their confirmed one.
    address = models.EmailField(_("email address"), blank=True, db_index=True)
    language = models.CharField(_("language"), max_length=16)
    text = models.CharField(_("text"), max_length=LONGEST_TEXT)
    sent_at = models.DateTimeField(_("sent"), db_index=True)

    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.OPEN, db_index=True)
    answer = models.CharField(_("answer"), max_length=LONGEST_TEXT, blank=True)
    settled_at = models.DateTimeField(_("settled"), null=True)

    class Meta:
        verbose_name = _("contact message")
        verbose_name_plural = _("contact messages")
        default_permissions = ["view"]
        permissions = [("answer_enquiry", "Can answer messages from the contact form")]

    def __str__(self) -> str:
        return gettext("Message %(number)s") % {"number": self.pk}

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN
