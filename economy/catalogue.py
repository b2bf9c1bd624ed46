"""What the shop holds. static/css/cosmetics.css draws each frame and felt by its slug."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.db import models
from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Slot(models.TextChoices):
    """Where an item is worn. Each value is also a field of the user."""

    FRAME = "frame", _("Frames")
    FELT = "felt", _("Felts")
    TITLE = "title", _("Titles")


@dataclass(frozen=True, slots=True)
class Item:
    slug: str
    slot: Slot
    name: StrOrPromise
    price: int | None = None
    """None for an item that can only be won."""
    feat: StrOrPromise = ""
    """How it is won."""


_ITEMS = (
    Item("copper", Slot.FRAME, _("Copper"), 1000),
    Item("nazar", Slot.FRAME, _("Nazar bead"), 2500),
    Item("four-colours", Slot.FRAME, _("Four colours"), 4000),
    Item("iznik", Slot.FRAME, _("İznik tile"), 7500),
    Item("tulip", Slot.FRAME, _("Tulip"), 12_000),
    Item("gold", Slot.FRAME, _("Sultan's gold"), 30_000),
    Item("silver", Slot.FRAME, _("Silver"), feat=_("Reach level 5")),
    Item("laurel", Slot.FRAME, _("Laurel"), feat=_("Win 50 public matches of one game")),
    Item("bosphorus", Slot.FELT, _("Bosphorus"), 1500),
    Item("claret", Slot.FELT, _("Claret"), 1500),
    Item("coffee", Slot.FELT, _("Turkish coffee"), 3000),
    Item("aegean", Slot.FELT, _("Aegean"), 5000),
    Item("kilim", Slot.FELT, _("Kilim"), 10_000),
    Item("palace", Slot.FELT, _("Palace"), 25_000),
    Item("slate", Slot.FELT, _("Slate"), feat=_("Play 25 public matches of one game")),
    Item("midnight", Slot.FELT, _("Midnight"), feat=_("Reach level 10")),
    Item("tea-lover", Slot.TITLE, _("Tea lover"), 500),
    Item("night-owl", Slot.TITLE, _("Night owl"), 1500),
    Item("tile-counter", Slot.TITLE, _("Tile counter"), 3000),
    Item("old-hand", Slot.TITLE, _("Old hand"), 6000),
    Item("pasha", Slot.TITLE, _("Pasha"), 20_000),
    Item("sultan", Slot.TITLE, _("Sultan"), 100_000),
    Item("winner", Slot.TITLE, _("Winner"), feat=_("Win a public match")),
    Item("regular", Slot.TITLE, _("Regular"), feat=_("Claim the daily bonus 7 days running")),
    Item("devotee", Slot.TITLE, _("Devotee"), feat=_("Finish the deal of the day 30 days running")),
    Item("bronze-champion", Slot.TITLE, _("Bronze champion"), feat=_("Win a group of the Bronze division")),
    Item("silver-champion", Slot.TITLE, _("Silver champion"), feat=_("Win a group of the Silver division")),
    Item("gold-champion", Slot.TITLE, _("Gold champion"), feat=_("Win a group of the Gold division")),
    Item(
        "emerald-champion", Slot.TITLE, _("Emerald champion"), feat=_("Win a group of the Emerald division")
    ),
    Item(
        "diamond-champion", Slot.TITLE, _("Diamond champion"), feat=_("Win a group of the Diamond division")
    ),
)
ITEMS = {item.slug: item for item in _ITEMS}


def title_text(slug: str) -> StrOrPromise:
    """A title's words, in the language in force when they are read. Empty if there is no such title."""
    item = ITEMS.get(slug)
    return item.name if item and item.slot is Slot.TITLE else ""
