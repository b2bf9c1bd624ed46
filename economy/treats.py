"""What a member can treat another player to. Its price leaves the game, so no chips pass between the two."""

from datetime import datetime

from django.db import models, transaction
from django.utils.translation import gettext_lazy as _

from economy import ledger, wallets
from economy.models import Transfer


class Kind(models.TextChoices):
    TEA = "tea", _("Tea")
    COFFEE = "coffee", _("Coffee")
    SIMIT = "simit", _("Simit")


@transaction.atomic
def pay(user_id: int, kind: Kind, price: int, *, key: str, link: str, now: datetime) -> None:
    wallets.lock_member(user_id, now)
    legs = ledger.move(price, ledger.wallet(user_id), ledger.SHOP)
    ledger.transfer(Transfer.Kind.TREAT, legs, key=key, now=now, link=link, note=kind)
