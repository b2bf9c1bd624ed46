"""The people who play: members, and guests who have only a session."""

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _


class User(AbstractUser):
    is_guest = models.BooleanField(_("guest"), default=False)
    vip_until = models.DateTimeField(_("VIP until"), null=True, blank=True)
    xp = models.PositiveIntegerField(_("XP"), default=0)
