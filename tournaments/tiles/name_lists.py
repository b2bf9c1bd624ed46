"""Finding people's names in a spreadsheet, and saying of each row that is left out why it is.

An invitation's list is told from its headings by who is a member. These names are nobody's on the site, so
what is unsure is put to the organiser: each sheet, and each way to read it, is a `Reading` of its own.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from django.utils.translation import gettext as _

from accounts.names import name_key, tidy_name
from tournaments.lists import spreadsheets
from tournaments.lists.headings import Holds, holds
from tournaments.lists.roster import BULLET, LONGEST_TEXT, MOST_HEADINGS, Line, has_letter
from tournaments.lists.spreadsheets import HEAD_ROWS, Row, Sheet
from tournaments.models import Tournament
from tournaments.tiles.names import Entrant, why_not_enter

MOST_PEOPLE = 5000

_OF_PEOPLE = (Holds.NAMES, Holds.PLAYERS, Holds.USERNAMES)
_BETWEEN = r"[&/\r\n]|\s\+\s"
_BETWEEN_PARTNERS = r"[,;+]|\s(?:[-–—]|ve|and)\s"
_SURNAME = re.compile(
    r"((oyuncu|player|your|partner)\w{0,3}?)?\d?(soy(ad|is)\w*|surname|(last|family)name)\d?"
)
_IN_A_HEADING = re.compile(r"liste?(si)?|ve|and|of|the|your|first|full|given|soy(ad|is)\w*")
_SUM = re.compile(r"(genel|grand)?(toplam|total):?\d*")


@dataclass
class Reading:
    sheet: str
    how: str = ""
    entrants: list[Entrant] = field(default_factory=list)
    left_out: list[Line] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(" & ".join(entrant) for entrant in self.entrants)


def read(content: bytes, tournament: Tournament, taken: Iterable[str] = ()) -> list[Reading]:
    """The fullest first. `taken` has the keys of those on the list. Raises `spreadsheets.Unreadable`."""
    reader = _Reader(tournament, frozenset(taken))
    readings = [each for sheet in spreadsheets.read(content) for each in reader.readings(sheet)]
    if not (readings := [each for each in readings if each.entrants or each.left_out]):
        raise spreadsheets.Unreadable(_("The file has no names in it."))
    return sorted(readings, key=lambda reading: -len(reading.entrants))


@dataclass
class _Reader:
    tournament: Tournament
    taken: frozenset[str]
    room: int = MOST_PEOPLE

    def readings(self, sheet: Sheet) -> Iterator[Reading]:
        if sheet.is_hidden:
            hidden = Line(1, sheet.name, fault=_("This sheet is hidden, so it was not read."))
            yield Reading(sheet.name, left_out=[hidden])
        header = _header(sheet.rows[:HEAD_ROWS]) or Row(0, {})
        if len(header.cells) > 1:
            columns = _columns(header.cells, is_paired=self.tournament.game.teams)
            read = ", ".join(header.cells[column] for person in columns for column in person)
            how = _("Read from: %(headings)s") % {"headings": read[:LONGEST_TEXT]}
            yield self._read(sheet, header, how, lambda row: [_joined(row, each) for each in columns])
            return
        by_cell = self._read(sheet, header, "", _listed)
        yield by_cell
        if len(sheet.rows) > 1 and not self.tournament.game.teams:
            how = _("If each row is one person")
            by_row = self._read(sheet, header, how, lambda row: [" ".join(_texts(row))])
            if by_row.entrants and by_row.entrants != by_cell.entrants:
                by_cell.how = _("If a row may name several people")
                yield by_row

    def _read(self, sheet: Sheet, header: Row, how: str, cells_of: Callable[[Row], list[str]]) -> Reading:
        reading, taken = Reading(sheet.name, how), set(self.taken)

        def leave_out(row: Row, text: str, fault: str) -> None:
            reading.left_out.append(Line(row.number, text[:LONGEST_TEXT], fault=fault))

        for row in sheet.rows:
            self._spend(1 + len(row.cells) // 10)
            whole = ", ".join(row.cells.values())
            if row.number < header.number:
                leave_out(row, whole, _("It is above the headings."))
            elif row.cells != header.cells and not (len(row.cells) == 1 and _is_heading(whole)):
                entrants = self._entrants(cells_of(row))
                if not entrants:
                    leave_out(row, whole, _("No name was found in this row."))
                for entrant in entrants:
                    if fault := why_not_enter(self.tournament, entrant, taken):
                        leave_out(row, " & ".join(entrant), fault)
                    else:
                        reading.entrants.append(entrant)
                        taken.update(map(name_key, entrant))
        return reading

    def _entrants(self, cells: list[str]) -> list[Entrant]:
        people = [name for cell in cells for name in self._names(cell, _BETWEEN)]
        if not self.tournament.game.teams:
            return [(name,) for name in people]
        if len(people) == 1:
            people = self._names(people[0], _BETWEEN_PARTNERS)
        return [tuple(people)] if people else []

    def _names(self, cell: str, between: str) -> list[str]:
        parts = re.split(between, cell, maxsplit=MOST_PEOPLE)
        self._spend(len(parts) - 1)
        names = (BULLET.sub("", tidy_name(part[:LONGEST_TEXT])).strip(" '") for part in parts)
        return [name for name in names if has_letter(name) and not _SUM.fullmatch(name_key(name))]

    def _spend(self, people: int) -> None:
        self.room -= people
        if self.room <= 0:
            raise spreadsheets.too_much()


def _header(rows: list[Row]) -> Row | None:
    """The first row of headings, or failing that a lone one. `Kaptan Ali` and `Nick` are people."""
    lone = None
    for row in rows:
        cells = list(islice(row.cells.values(), MOST_HEADINGS))
        kinds = [kind for cell in cells if (kind := holds(cell))]
        if any(map(_is_heading, cells)) or (len(kinds) > 1 and min(kinds) in _OF_PEOPLE):
            if len(cells) > 1:
                return Row(row.number, dict(islice(row.cells.items(), MOST_HEADINGS)))
            lone = lone or row
    return lone


def _is_heading(cell: str) -> bool:
    """Whether it is surely one, even alone."""
    if holds(cell) not in (Holds.NAMES, Holds.PLAYERS) or re.search(r"\d", cell):
        return False
    return all(holds(word) or _IN_A_HEADING.fullmatch(name_key(word)) for word in re.findall(r"\w+", cell))


def _columns(header: dict[int, str], *, is_paired: bool) -> list[list[int]]:
    """For each person of a row, the column of their name, and then any of their surname."""
    surnames = [
        column for column, text in header.items() if _SURNAME.fullmatch(name_key(text[:LONGEST_TEXT]))
    ]
    kinds = {column: holds(text) for column, text in header.items() if column not in surnames}
    people: list[list[int]] = []
    for wanted in _OF_PEOPLE:
        if len(people) < 1 + is_paired:
            people += [[column] for column, kind in kinds.items() if kind == wanted]
    for surname in surnames:
        if unfinished := [person for person in people if len(person) == 1]:
            min(unfinished, key=lambda person: (abs(person[0] - surname), person[0])).append(surname)
    return sorted(people)


def _joined(row: Row, columns: list[int]) -> str:
    return " ".join(row.cells.get(column, "") for column in columns)


def _texts(row: Row) -> list[str]:
    """Not a number, a date or an address."""
    return [cell for cell in row.cells.values() if has_letter(cell) and "@" not in cell]


def _listed(row: Row) -> list[str]:
    return [re.sub("[,;]", "&", cell) for cell in _texts(row)]
