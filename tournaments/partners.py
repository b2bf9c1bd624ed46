"""Entering as a pair: one asks, and the other agrees."""

from datetime import datetime

from django.utils.translation import gettext as _

from accounts.friends import blocked_with
from accounts.models import User
from accounts.names import name_key
from accounts.rates import Rate
from economy import wallets
from economy.escrow import NotEnoughChips
from tables.refusals import Refused
from tables.seating import finding_a_seat
from tournaments import entering, letters
from tournaments.changes import changing
from tournaments.models import PartnerRequest

REQUESTS = Rate("partner-requests", times=20, seconds=3600)


def ask(tournament_id: int, user: User, name: str, now: datetime) -> None:
    """Ask a member by name, in place of any earlier request. Asking is the asker's consent to their fee."""
    with changing(tournament_id, now) as tournament:
        if not tournament.game.teams:
            raise Refused(_("This event is not played in pairs."))
        if reason := entering.why_not_enter(tournament, user, now):
            raise Refused(reason)
        if (balance := wallets.balance(user.pk)) < tournament.fee:
            raise Refused(str(NotEnoughChips(tournament.fee, balance)))
        partner = User.objects.members().exclude(pk=user.pk).filter(name_key=name_key(name)).first()
        if partner is None:
            raise Refused(_("No other member is called “%(name)s”.") % {"name": name})
        if partner.pk in blocked_with(user.pk) or entering.why_not_enter(tournament, partner, now):
            raise Refused(_("%(name)s cannot be your partner in this event.") % {"name": partner.username})
        if tournament.partner_requests.filter(sender=user, recipient=partner).exists():
            return
        if not REQUESTS.allows(user.pk):
            raise Refused(_("You have asked many partners. Try again in an hour."))
        PartnerRequest.objects.update_or_create(
            tournament=tournament, sender=user, defaults={"recipient": partner}
        )
        letters.send(tournament, [partner.pk], letters.PARTNER_ASKED, now, name=user.username)


def accept(tournament_id: int, user: User, request_id: int, now: datetime) -> None:
    """Enter the pair, taking both fees or neither."""
    with finding_a_seat(user, now), changing(tournament_id, now) as tournament:
        request = tournament.partner_requests.filter(pk=request_id, recipient=user).first()
        if request is None or request.sender_id in blocked_with(user.pk):
            raise Refused(_("That request no longer stands."))
        entering.enrol(tournament, [user, request.sender], now)
        if tournament.is_under_way:
            entering.hold(tournament, user, now)
        letters.send(tournament, [request.sender_id], letters.PARTNER_AGREED, now, name=user.username)


def drop(tournament_id: int, user: User, request_id: int, now: datetime) -> None:
    """Decline a request, or take back one's own."""
    with changing(tournament_id, now) as tournament:
        request = tournament.partner_requests.filter(pk=request_id).first()
        if request is None or user.pk not in (request.sender_id, request.recipient_id):
            return
        request.delete()
        if request.sender_id not in {user.pk, *blocked_with(user.pk)}:
            letters.send(tournament, [request.sender_id], letters.PARTNER_DECLINED, now, name=user.username)
