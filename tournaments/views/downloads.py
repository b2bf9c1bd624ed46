"""An event as a calendar file, and its standings as a workbook.

Each library is imported where it is used, as it would add a fifth of a second to every command.
"""

import io
import re
from datetime import UTC, datetime, timedelta
from math import ceil, log2

from django.utils.translation import gettext as _

from tournaments.models import Format, Stage, Tournament
from tournaments.views.board import board_of


def calendar(tournament: Tournament, url: str, now: datetime) -> bytes:
    from icalendar import Alarm, Calendar, Event

    alarm = Alarm()
    alarm.add("action", "DISPLAY")
    alarm.add("description", _("Check-in is open"))
    alarm.add("trigger", -timedelta(minutes=tournament.check_in_minutes))
    event = Event()
    event.add("uid", url)
    event.add("sequence", tournament.version)
    event.add("dtstamp", now.astimezone(UTC))
    event.add("dtstart", tournament.starts_at.astimezone(UTC))
    event.add("dtend", tournament.starts_at.astimezone(UTC) + _usual_length(tournament))
    event.add("summary", _printable(tournament.name))
    event.add("description", _printable(f"{tournament.game_title}\n{tournament.description}".strip()))
    event.add("url", url)
    event.add("status", "CANCELLED" if tournament.stage == Stage.CANCELLED else "CONFIRMED")
    event.add_component(alarm)
    file = Calendar()
    file.add("version", "2.0")
    file.add("prodid", "-//Istaka//Tournaments//EN")
    file.add_component(event)
    return bytes(file.to_ical())


def workbook(tournament: Tournament, *, named: bool = False) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = _("Standings")
    played = [_("Round %(number)d") % {"number": number} for number in range(1, tournament.round + 1)]
    totals = [_("Points"), _("Penalty"), _("Opponents"), _("Margin"), _("Prize")]
    sheet.append([_("Rank"), _("Name"), _("Status"), *totals, *played])
    for row in board_of(tournament, named=named).rows:
        standing = row.standing
        numbers = [
            standing.points,
            standing.penalty,
            standing.strength,
            standing.margin,
            row.prize,
            *row.by_round,
        ]
        status = "" if row.entry.is_still_in else row.entry.get_status_display()
        figures = [None if number is None else float(number) for number in numbers]
        sheet.append([standing.rank, _printable(row.entry.public_name), status, *figures])
    for cell in sheet["B"]:
        # openpyxl takes text that starts with = for a formula. The prefix keeps it text when edited, too.
        cell.data_type, cell.quotePrefix = "s", True
    for cell in sheet[1]:
        cell.font = Font(bold=True)
    sheet.column_dimensions["B"].width, sheet.column_dimensions["C"].width = 32, 16
    sheet.freeze_panes = "C2"
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _usual_length(tournament: Tournament) -> timedelta:
    rounds = tournament.swiss_rounds + (tournament.format == Format.SWISS_FINAL)
    if tournament.format == Format.KNOCKOUT:
        rounds = 1 + max(0, ceil(log2(tournament.size / tournament.sides)))
    return rounds * timedelta(minutes=tournament.cap_minutes, seconds=tournament.break_seconds)


def _printable(text: str) -> str:
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f]", "", text)
