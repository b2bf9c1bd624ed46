"""The deal of the day, on the lobby's first screen."""

from datetime import datetime

from django.http import HttpRequest
from django.template.loader import render_to_string

from tables.daily import streaks
from tables.lobby.visitors import signed_in


def tile(request: HttpRequest, now: datetime) -> str:
    user = signed_in(request)
    streak = streaks.streak_of(user.pk, now) if user and not user.is_guest else None
    return render_to_string("tables/daily/tile.html", {"streak": streak})
