"""What the operator tells everybody."""

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

# Three lines above a table on a phone.
LONGEST = 140


class Banner(models.Model):
    text_tr = models.CharField(_("in Turkish"), max_length=LONGEST)
    text_en = models.CharField(_("in English"), max_length=LONGEST)
    starts_at = models.DateTimeField(_("starts"), default=timezone.now)
    ends_at = models.DateTimeField(_("ends"), db_index=True)
    deals_stop_at = models.DateTimeField(
        _("stop dealing at"),
        null=True,
        blank=True,
        help_text=_(
            "For maintenance: about ten minutes before you stop the site. "
            "From then until the banner ends, running tables finish their hands and deal no more."
        ),
    )

    class Meta:
        verbose_name = _("banner")
        verbose_name_plural = _("banners")
        default_permissions = ["view", "add", "change"]

    def __str__(self) -> str:
        return gettext("Banner %(number)s") % {"number": self.pk}

    def clean(self) -> None:
        # A time that could not be read has an error of its own.
        if not (self.starts_at and self.ends_at):
            return
        if self.ends_at <= self.starts_at:
            raise ValidationError({"ends_at": gettext("The end must come after the start.")})
        if self._state.adding and self.ends_at <= timezone.now():
            raise ValidationError({"ends_at": gettext("That time has passed, so nobody would see it.")})
        if self.deals_stop_at and not self.starts_at <= self.deals_stop_at < self.ends_at:
            message = gettext("Dealing must stop while the banner shows, so that players can read why.")
            raise ValidationError({"deals_stop_at": message})
