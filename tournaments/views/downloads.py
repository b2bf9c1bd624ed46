"""An event as a calendar file, and its standings or a season's table as a workbook.

Each library is imported where it is used, as it would add a fifth of a second to every command.
"""

import io
import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from math import ceil, log2
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from tournaments.models import Format, Stage, Tournament
from tournaments.seasons.table import Line
from tournaments.views.board import board_of

Cells = Sequence[str | float | None]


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
    played = [_("Round %(number)d") % {"number": number} for number in range(1, tournament.round + 1)]
    totals = [_("Points"), _("Penalty"), _("Opponents"), _("Margin"), _("Prize")]
    rows: list[Cells] = [[_("Rank"), _("Name"), _("Status"), *totals, *played]]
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
        rows.append([standing.rank, row.entry.public_name, status, *figures])
    return _book({_("Standings"): rows})


def season_workbook(lines: Sequence[Line], events: Sequence[Tournament]) -> bytes:
    """The table with each event's points, and on a second sheet the places that gave them."""
    titles = [f"{event.starts_at.astimezone(ZoneInfo(event.zone)):%Y-%m-%d} {event.name}" for event in events]
    totals = [_("Points"), _("Points that did not count"), _("Events played"), _("Events won")]
    points: list[Cells] = [[_("Rank"), _("Name"), *totals, *titles]]
    places: list[Cells] = [[_("Rank"), _("Name"), *titles]]
    for tally, name, _member in lines:
        scores = [tally.scores.get(event.pk) for event in events]
        dropped = sum(score.points for score in tally.scores.values() if not score.counts)
        figures = [tally.points / 100, dropped / 100, len(tally.scores), tally.wins]
        points.append([tally.rank, name, *figures, *(each and each.points / 100 for each in scores)])
        places.append([tally.rank, name, *(each and each.rank for each in scores)])
    return _book({_("Standings"): points, _("Places"): places})


def _book(sheets: Mapping[str, Sequence[Cells]]) -> bytes:
    """Each sheet has a row of headings, and names in its second column."""
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font

    book = Workbook()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row, values in enumerate(rows, start=1):
            for column, value in enumerate(values, start=1):
                if isinstance(value, str):
                    cell = sheet.cell(row, column, _printable(value))
                    # openpyxl takes text that starts with = for a formula. The prefix outlasts an edit.
                    cell.data_type, cell.quotePrefix = "s", True
                elif value is not None:
                    sheet.cell(row, column, value)
        for cell in sheet[1]:
            cell.font, cell.alignment = Font(bold=True), Alignment(wrap_text=True, vertical="top")
            sheet.column_dimensions[cell.column_letter].width = 32 if cell.column == 2 else 14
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
