"""Who is told, and how."""

from datetime import datetime

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext

from accounts import mail, notices
from accounts.models import User


def holding(permission: str, now: datetime) -> list[User]:
    staff = User.objects.members().filter(is_staff=True)
    return [user for user in staff if not user.is_shut_out(now) and user.has_perm(permission)]


def tell(user: User, topic: str, template: str, params: dict[str, int], path: str, now: datetime) -> None:
    """It names nobody and quotes nothing: the rest is behind the admin's sign-in."""
    notices.send(user.pk, template, params, url=path, key=f"{topic}:{now.timestamp():.0f}", now=now)
    if mail.has_server() and (address := mail.confirmed_address(user)):
        with translation.override(user.language or settings.LANGUAGE_CODE):
            text = gettext(template) % params
            why = gettext("You get this mail because you are on the site's staff.")
        subject = f"Istaka: {text.partition('. ')[0].rstrip('.')}"
        mail.queue(address, subject, f"{text}\n\n{settings.SITE_URL}{path}\n\n{why}\n", user, now)
