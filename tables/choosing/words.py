"""What players call each table option, in the order in which they are offered."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Wording(NamedTuple):
    """`off` is for a switch that some game usually has on: what it is to play without it."""

    label: "StrOrPromise"
    line: "StrOrPromise" = ""
    off: "Wording | None" = None


OPTIONS = {
    "rising": Wording(
        _("Rising bar"),
        _("Each opening must beat the one before."),
        Wording(_("Fixed bar"), _("The same opening is enough for everybody.")),
    ),
    "hands": Wording(_("Number of hands"), _("The most that the match lasts.")),
    "rising_partner": Wording(_("Rising on your partner"), _("Your partner's opening raises your bar too.")),
    "feed_penalty": Wording(
        _("Feeding penalty"),
        _("If the next player takes your tile and opens, you pay its number × 10, or × 20 for pairs."),
    ),
    "swap_penalty": Wording(
        _("Stolen okey penalty"), _("If an opponent takes an okey that you laid on the table, you pay 101.")
    ),
    "big_opening": Wording(
        _("Big opening bonus"), _("Opening with this many points, or with seven pairs, takes 101 off.")
    ),
    "put_back_penalty": Wording(_("Put-back penalty"), _("Putting back a tile that you took costs 101.")),
    "add_limit": Wording(
        _("Two tiles to an end"), _("In one turn you may add at most two tiles to one end of a run.")
    ),
    "twin_pair": Wording(_("Indicator pair"), _("The indicator's twin makes a pair with any tile.")),
    "target": Wording(_("Target"), _("The match ends when a total reaches this.")),
    "colours": Wording(
        _("Colours"), _("Under a red or black indicator, a show or a finish costs twice as much.")
    ),
    "start": Wording(_("Starting points"), _("Everybody counts down from here.")),
    "finish_points": Wording(_("Points for a finish"), _("The okey and seven pairs each double them.")),
    "show_points": Wording(_("Points for showing the indicator"), _("0 means no showing.")),
    "pairs": Wording(
        _("Seven pairs finish"),
        _("Seven pairs finish the hand, for twice the points."),
        Wording(_("No finishing with pairs"), _("Only runs and sets finish the hand.")),
    ),
    "wrap": Wording(
        _("A 1 may follow a 13"),
        _("12-13-1 is a run, and ends there."),
        Wording(_("No 1 after a 13"), _("A run stops at 13.")),
    ),
}
CLOCK = Wording(_("Seconds for a turn"), _("From picking up to throwing."))


def wording(option: str) -> Wording:
    """A new game's option goes by its name until it is listed here."""
    return OPTIONS.get(option, Wording(option))


def in_order(options: list[str]) -> list[str]:
    return [name for name in dict.fromkeys([*OPTIONS, *options]) if name in options]


def said(option: str, value: int) -> Wording:
    """An option with its value, such as “Fixed bar” or “7 hands”."""
    words = wording(option)
    if value is True:
        return words
    if value is False:
        return words.off or Wording(f"{words.label}: " + gettext("Off"))
    if option == "hands":
        return Wording(ngettext("%(count)d hand", "%(count)d hands", value) % {"count": value}, words.line)
    return Wording(f"{words.label}: {number_format(value, force_grouping=True)}", words.line)


def said_of_clock(seconds: int) -> Wording:
    return Wording(gettext("%(seconds)d seconds a turn") % {"seconds": seconds}, CLOCK.line)
