"""What the partials of this app need, so that any page can include them."""

from dataclasses import dataclass

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils import timezone

from accounts.models import User
from economy import bonuses, catalogue, terms, wallets

register = template.Library()


@dataclass(frozen=True, slots=True)
class Gifts:
    bonus: bonuses.DailyBonus | None
    refill: bonuses.Refill | None


@register.simple_tag
def wallet_balance(user: User) -> int:
    return wallets.balance(user.pk)


@register.simple_tag
def gifts_for(user: User) -> Gifts:
    offer, now = terms.current(), timezone.now()
    if user.is_shut_out(now):
        return Gifts(None, None)
    return Gifts(bonuses.daily_bonus(user.pk, offer, now), bonuses.refill(user.pk, offer, now))


@register.simple_tag
def first_bonus() -> int:
    return terms.current().daily_bonus


@register.filter
def signed(amount: int) -> str:
    """+1,200 or −100, with a real minus sign."""
    return f"{'−' if amount < 0 else '+' if amount else ''}{intcomma(abs(amount))}"


@register.filter
def title_text(slug: str) -> str:
    return str(catalogue.title_text(slug))
