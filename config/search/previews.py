"""What a chat app shows of a link. Each is made from what the page's own view let this reader see."""

from collections.abc import Callable
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.utils.formats import date_format
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts.models import Club, ClubLink
from tables.daily.sharing import Card
from tables.models import Table
from tournaments.models import Tournament

LONGEST_DESCRIPTION = 200


class Preview(NamedTuple):
    title: str
    description: str
    # A file of static/img/previews.
    picture: str


def _room(table: Table) -> Preview:
    """It names nobody: a chat app keeps a preview, and shows it to whomever the message reaches."""
    title = _("Come and play %(game)s") % {"game": table.title}
    return Preview(title, _("Open the link and take a seat. It needs no account and no download."), "room")


def _club(club: Club) -> Preview:
    usual = _("A club on Istaka, with its own Okey tables and tournaments.")
    if not club.is_open:
        return Preview(_("An Okey club"), usual, "club")
    description = Truncator(" ".join(club.description.split())).chars(LONGEST_DESCRIPTION)
    return Preview(club.name, description or usual, "club")


def _invitation(link: ClubLink) -> Preview:
    """Whoever has the link may join, and so may know the name of a closed club."""
    title = " · ".join(filter(None, [link.title, link.club.name]))
    description = _("You are invited. Join the club for free, and play Okey together.")
    return Preview(title, description, "event" if link.title else "club")


def _event(event: Tournament) -> Preview | None:
    if event.club and not event.club.is_open:
        return None
    start = date_format(event.starts_at.astimezone(ZoneInfo(event.zone)), "j F Y, H:i")
    description = _("%(game)s tournament · %(start)s (%(zone)s)")
    facts = {"game": event.game_title, "start": start, "zone": event.zone}
    return Preview(event.name, description % facts, "event")


def _replay(game: str) -> Preview:
    title = _("Watch this game of %(game)s") % {"game": game}
    return Preview(title, _("Move by move, with all four racks open."), "replay")


def _result(card: Card) -> Preview:
    return Preview(card.title, card.description, "daily")


# By a route's name: what to take from its page's context, and how to make the preview of that.
PREVIEWS: dict[str, tuple[str, Callable[[Any], Preview | None]]] = {
    "room": ("table", _room),
    "sit": ("table", _room),
    "club": ("club", _club),
    "club_link": ("link", _invitation),
    "tournament": ("tournament", _event),
    "replay": ("title", _replay),
    "review": ("title", _replay),
    "daily_replay": ("title", _replay),
    "daily_share": ("card", _result),
}
