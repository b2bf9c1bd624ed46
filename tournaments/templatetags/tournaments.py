"""How an event's names, figures and times are written."""

from datetime import datetime
from decimal import Decimal
from fractions import Fraction

from django import template
from django.utils import formats, timezone
from django.utils.html import format_html, format_html_join

from accounts.clubs.links import link_to
from accounts.models import ClubLink
from accounts.templatetags.accounts import avatar, avatar_of
from tournaments.models import Tournament
from tournaments.models.entries import Entry, public_name
from tournaments.rules.season import Score, Tally

register = template.Library()
register.filter(public_name)


@register.simple_tag
def faces_of(entry: Entry) -> str:
    users = [each.user for each in entry.participants.all()]
    return format_html_join("", "{}", ([avatar_of("") if user.is_banned else avatar(user)] for user in users))


@register.filter
def public_names(entries: list[Entry]) -> str:
    return ", ".join(entry.public_name for entry in entries)


@register.filter
def halves(points: Fraction | Decimal | None) -> str:
    """2½, ½ or −1; a dash for none."""
    if points is None:
        return "–"
    whole, half = divmod(abs(int(points * 2)), 2)
    return f"{'−' if points < 0 else ''}{whole if whole or not half else ''}{'½' * half}"


@register.filter
def decimals(figure: Fraction) -> str:
    return formats.number_format(round(float(figure), 2), 2).replace("-", "−")


@register.filter
def hundredths(points: int) -> str:
    """A season's points: 12, 7.5 or 8.66."""
    return formats.number_format(Decimal(points) / 100)


@register.simple_tag
def scores_at(tally: Tally, events: list[int]) -> list[Score | None]:
    return [tally.scores.get(event) for event in events]


@register.simple_tag
def link_into(tournament: Tournament) -> ClubLink | None:
    """For the desk: the link that brings a newcomer into the club, and on to this event."""
    if tournament.club is None or tournament.ended_at or tournament.has_real_tiles:
        return None
    return link_to(tournament.club, tournament.get_absolute_url(), tournament.name)


@register.simple_tag
def local_time(moment: datetime, style: str = "full") -> str:
    """The time in the site's zone, which static/tournaments/times.js turns into the reader's."""
    local = timezone.localtime(moment)
    text = f"{formats.date_format(local, 'DATETIME_FORMAT' if style == 'full' else 'H:i')} ({local.tzname()})"
    return format_html('<time datetime="{}" data-style="{}">{}</time>', moment.isoformat(), style, text)


@register.simple_tag
def countdown(moment: datetime) -> str:
    """Sent as the seconds left, so that a reader's wrong clock does not matter."""
    seconds = max(0, round((moment - timezone.now()).total_seconds()))
    hours, minutes = divmod(seconds // 60, 60)
    text = f"{hours}:{minutes:02}" if hours else minutes
    return format_html('<span data-seconds-left="{}">{}:{}</span>', seconds, text, f"{seconds % 60:02}")
