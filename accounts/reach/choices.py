"""What a member has chosen, and when to ask them."""

from collections.abc import Iterable
from typing import NamedTuple

from django.contrib.sessions.backends.base import SessionBase
from django.utils.translation import gettext_lazy as _

from accounts import mail
from accounts.models import CallKind, User, Wish
from accounts.reach import browsers


class Offer(NamedTuple):
    kinds: tuple[CallKind, ...]
    question: object


# Each is put on the page where it has just become useful.
OFFERS = {
    "event": Offer(
        (CallKind.CHECK_IN, CallKind.ROUND),
        _("Shall we tell you when check-in opens, and when a round starts?"),
    ),
    "table": Offer((CallKind.TABLE,), _("Shall we tell you when a friend or your club opens a table?")),
    "league": Offer((CallKind.LEAGUE,), _("Shall we tell you when your league week is ending?")),
}


def mail_address(user: User) -> str:
    """Empty if no call can be mailed to them."""
    return mail.confirmed_address(user) if mail.has_server() else ""


def is_to_be_asked(user: User, session: SessionBase, offer: Offer) -> bool:
    """Once, or again in a browser that cannot yet bring what they have asked for."""
    wishes = list(Wish.objects.filter(user=user, kind__in=offer.kinds))
    lacks_push = any(each.by_push and not each.by_mail for each in wishes)
    return not wishes or (lacks_push and not browsers.has_answered(session))


def wish(user: User, kinds: Iterable[str], **ways: bool) -> None:
    """A way that is not named stays as it was, which at first is off."""
    for kind in kinds:
        Wish.objects.update_or_create(user=user, kind=kind, defaults=ways)
