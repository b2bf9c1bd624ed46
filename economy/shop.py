"""Buying, winning and wearing."""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.plumbing.compiled import compiled
from accounts.standing.vip import grant_vip
from economy import ledger, terms, wallets
from economy.catalogue import ITEMS, Item, Slot
from economy.ledger import Declined
from economy.models import Possession, Transfer


def owned(user_id: int) -> set[str]:
    return set(_possessions(user_id))


@compiled
def _possessions(user_id: int) -> QuerySet[Possession, str]:
    return Possession.objects.filter(user_id=user_id).values_list("item", flat=True)


def award(user_id: int, slug: str) -> bool:
    """Give an item for nothing. Return false if the member had it already."""
    _possession, is_new = Possession.objects.get_or_create(user_id=user_id, item=ITEMS[slug].slug)
    return is_new


def award_each(awards: Iterable[tuple[int, str]]) -> None:
    """`award` for many pairs of a member and an item, in one query."""
    possessions = [Possession(user_id=user_id, item=ITEMS[slug].slug) for user_id, slug in awards]
    Possession.objects.bulk_create(possessions, ignore_conflicts=True)


@transaction.atomic
def buy(user_id: int, slug: str, now: datetime) -> bool:
    """Buy an item and put it on. Return false, and take nothing, if the member had it already."""
    item = _item(slug)
    if item.price is None:
        raise Declined(_("%(item)s is not for sale: it has to be won.") % {"item": item.name})
    wallets.lock_member(user_id, now)
    if not award(user_id, slug):
        return False
    legs = ledger.move(item.price, ledger.wallet(user_id), ledger.SHOP)
    ledger.transfer(Transfer.Kind.PURCHASE, legs, key=f"shop:{user_id}:{slug}", now=now, note=slug)
    wear(user_id, slug, now)
    return True


@transaction.atomic
def wear(user_id: int, slug: str, now: datetime) -> None:
    item = _item(slug)
    wallets.lock_member(user_id, now)
    if slug not in owned(user_id):
        raise Declined(_("You do not have %(item)s yet.") % {"item": item.name})
    User.objects.filter(pk=user_id).update(**{item.slot.value: slug})


def take_off(user_id: int, slot: Slot) -> None:
    User.objects.filter(pk=user_id).update(**{slot.value: ""})


@transaction.atomic
def buy_vip(user_id: int, price: int, days: int, *, ticket: str, now: datetime) -> bool:
    """Buy VIP on the terms that the member was shown. One ticket buys once, however often it is sent."""
    wallets.lock_member(user_id, now)
    key = f"vip:{user_id}:{ticket}"
    if ledger.is_recorded(key):
        return False
    offer = terms.current()
    if (price, days) != (offer.vip_price, offer.vip_days):
        raise Declined(_("The price of VIP has changed, so nothing was bought. Here is the new one."))
    ledger.transfer(
        Transfer.Kind.VIP, ledger.move(price, ledger.wallet(user_id), ledger.SHOP), key=key, now=now
    )
    grant_vip(user_id, days, now)
    return True


def _item(slug: str) -> Item:
    if slug not in ITEMS:
        raise Declined(_("The shop has no such item."))
    return ITEMS[slug]
