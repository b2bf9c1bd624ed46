"""Who may sit for a stake."""

from datetime import datetime, timedelta

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from accounts.moderation import sanctions
from accounts.plumbing.compiled import compiled
from economy import terms
from economy.models import Tier
from tables.kinds import Policy
from tables.models import Control, Seat, Status, Table
from tables.models.seat import SEATS
from tables.refusals import Refused


def check_may_stake(user: User, table: Table, now: datetime) -> None:
    if not table.stake:
        return
    if reason := why_barred(user, now) or why_not(user, Tier.objects.filter(slug=table.tier).first(), now):
        raise Refused(reason)
    if table.least_people < SEATS and must_play_people(user, now):
        raise Refused(_("You have won today's limit at tables with bots. Play now will find you people."))


def chosen_tier(user: User, slug: str, shown: int | None, policy: Policy, now: datetime) -> Tier | None:
    """The tier that a player asks for, or None for a free table. `shown` is the stake that they agreed to."""
    if not slug:
        return None
    tier = next((each for each in terms.open_tiers() if each.slug == slug), None)
    if reason := why_not(user, tier, now):
        raise Refused(reason)
    if tier is not None and shown not in (None, tier.stake, policy.share_of(tier.stake)):
        raise Refused(_("The stake at these tables has changed. Look at the new one before you sit."))
    return tier


def why_barred(user: User, now: datetime) -> str:
    return sanctions.why_barred(user.pk, sanctions.Kind.STAKE_BAR, now)


def why_not(user: User | None, tier: Tier | None, now: datetime) -> str:
    """Why a tier is shut to this player, chips aside; empty if it is not."""
    if tier is None or not tier.is_open:
        return _("These tables are closed.")
    if user is None or user.is_guest:
        return _("Sign up to play for chips.")
    days = tier.min_account_days
    if days and now < user.date_joined + timedelta(days=days):
        return ngettext(
            "For accounts at least %(days)d day old.", "For accounts at least %(days)d days old.", days
        ) % {"days": days}
    return ""


def must_play_people(user: User, now: datetime) -> bool:
    """Whether a member is so far up today, at tables with bots, that bots no longer play them for chips."""
    midnight = now.astimezone(timezone.get_default_timezone()).replace(
        hour=0, minute=0, second=0, microsecond=0
    )
    won = sum(gain or 0 for gain in _gains_from_bots(user.pk, midnight))
    return won > 0 and won >= terms.current().bot_winnings_limit


@compiled
def _gains_from_bots(user_id: int, since: datetime) -> QuerySet[Seat, int | None]:
    seats = Seat.objects.filter(
        Exists(Seat.objects.filter(table=OuterRef("table"), control=Control.BOT)),
        user=user_id,
        table__status=Status.FINISHED,
        table__ended_at__gte=since,
    )
    return seats.values_list(F("prize") - F("table__stake"), flat=True)
