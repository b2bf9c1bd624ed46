"""Reading a day and a deal from an address. A day to come is not found, whether or not its deal is made."""

from datetime import date, datetime

from django.http import Http404
from django.utils.translation import gettext as _

from economy.ledger import site_day
from tables.daily import deals, hands
from tables.models.daily import DailyDeal

# Far enough from the ends of the calendar for any sum of days.
EARLIEST = date(2000, 1, 1)


def day_named(text: str, now: datetime) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise _no_deal() from None
    if day.isoformat() != text or not EARLIEST <= day <= site_day(now):
        raise _no_deal()
    return day


def deal_named(day: str, preset: str, now: datetime) -> DailyDeal:
    if (deal := deals.deal_of(day_named(day, now), preset, now)) is None:
        raise _no_deal()
    return deal


def deals_on(day: date, now: datetime) -> list[DailyDeal]:
    found = [deal for preset in hands.PRESETS if (deal := deals.deal_of(day, preset, now))]
    if not found:
        raise _no_deal()
    return found


def _no_deal() -> Http404:
    return Http404(_("There is no deal for that day."))
