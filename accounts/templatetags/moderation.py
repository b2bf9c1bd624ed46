from django import template
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import notices
from accounts.models import User
from accounts.moderation import sanctions

register = template.Library()


@register.simple_tag
def word_from_staff(user: object) -> str:
    """What stands above every page: why the user is shut out or, as a guest has no messages, their news."""
    if not isinstance(user, User):
        return ""
    now = timezone.now()
    if user.is_shut_out(now) and (sanction := sanctions.shut_out_by(user.pk, now)):
        return sanctions.explain(sanction)
    if user.is_guest and notices.unread_by(user).filter(url=reverse("standing")).exists():
        return _("You have word from a moderator.")
    return ""
