"""The next event, on the lobby's first screen."""

from datetime import datetime

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import get_language

from tables.lobby.hall.keeping import kept
from tournaments.models import Tournament
from tournaments.models.tournament import COMING

KEPT_SECONDS = 30


def next_event(request: HttpRequest, now: datetime) -> str:
    return _drawn(get_language())


def _draw(language: str) -> str:
    coming = Tournament.objects.filter(stage__in=COMING, by_invitation=False, club=None, has_real_tiles=False)
    return render_to_string(
        "tournaments/tile.html", {"tournament": coming.order_by("starts_at", "pk").first()}
    )


_drawn = kept(lambda _html: KEPT_SECONDS, _draw)
