"""Finding whom a spreadsheet names, and saying of each row or cell that is left out why it is.

No answer may tell an organiser whether a member has an address. So no address is looked up here: it is
checked for its form, and compared only with other addresses that the organiser has given.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import name_key, tidy_name
from tournaments.lists import spreadsheets
from tournaments.lists.headings import Holds, holds
from tournaments.lists.spreadsheets import HEAD_ROWS, MOST_ROWS, Row, Sheet

LOOKED_UP_AT_ONCE = 900
LONGEST_TEXT = 254
LONGEST_NAME = 40
MOST_PARTS = 120_000
MOST_HEADINGS = 200
MOST_LINES = 4 * MOST_ROWS

# No name holds one of these, so they part the people who share a cell.
_BETWEEN = re.compile(r"[,;|&/\t\r\n]|\s\+\s")
_ADDRESS = re.compile(r"(?<![\w.+%'-])'?([\w+%-][\w.+%'-]*@[\w-]+(?:\.[\w-]+)+)")
BULLET = re.compile(r"^(?:\d{1,5}[.)-]|[*•·–])\s*")

# A member's id, or an address.
Invitee = int | str


@dataclass(frozen=True, slots=True)
class Line:
    """A name or an address in a row: either somebody to invite, or a `fault`."""

    number: int
    text: str
    invitee: Invitee | None = None
    fault: str = ""
    sheet: str = ""
    heading: str = ""


def read(content: bytes, *, invited: Collection[Invitee] = (), blocked: Collection[int] = ()) -> list[Line]:
    """Raises `spreadsheets.Unreadable`."""
    sheets = spreadsheets.read(content)
    people = _People(cell for sheet in sheets for row in sheet.rows for cell in row.cells.values())
    lines = []
    for sheet in sheets:
        first_rows: dict[Invitee, int] = {}
        for line in _lines(sheet, people):
            fault = line.fault
            if line.invitee in first_rows:
                fault = _("The same as in row %(number)d.") % {"number": first_rows[line.invitee]}
            elif line.invitee in blocked:
                fault = _("You cannot invite this member.")
            elif line.invitee in invited:
                fault = _("Invited already.")
            if line.invitee is not None:
                first_rows.setdefault(line.invitee, line.number)
            invitee, text = None if fault else line.invitee, line.text[:LONGEST_TEXT]
            lines.append(Line(line.number, text, invitee, fault, sheet.name, line.heading[:LONGEST_TEXT]))
            if len(lines) > MOST_LINES:
                raise spreadsheets.too_much()
    if not lines:
        raise spreadsheets.Unreadable(_("The file has no names in it."))
    return lines


class _People:
    """Whom the texts of a file stand for."""

    def __init__(self, cells: Iterable[str]) -> None:
        keys: dict[str, list[str]] = {}
        parts_of: dict[str, list[str]] = {}
        room = MOST_PARTS
        for cell in cells:
            parts = _BETWEEN.split(cell, maxsplit=room)
            if (room := room - len(parts)) <= 0:
                raise spreadsheets.too_much()
            parts_of[cell] = [part for each in parts if (part := each.strip())]
        texts = {part for parts in parts_of.values() for part in parts if len(part) <= LONGEST_NAME}
        names = [text for text in texts if has_letter(text) and not re.search(r"\w@|:", text)]
        if len(names) > MOST_LINES:
            raise spreadsheets.too_much()
        for part in names:
            readings = dict.fromkeys((part, BULLET.sub("", part)))
            keys[part] = [name_key(each.strip("'\"@")) for each in readings]
        wanted = sorted({key for each in keys.values() for key in each})
        ids: dict[str, int] = {}
        for start in range(0, len(wanted), LOOKED_UP_AT_ONCE):
            batch = User.objects.members().filter(name_key__in=wanted[start : start + LOOKED_UP_AT_ONCE])
            ids.update(batch.values_list("name_key", "pk"))
        self._ids = {part: ids[key] for part, each in keys.items() for key in reversed(each) if key in ids}
        self._found = {cell: list(self._identify(parts)) for cell, parts in parts_of.items()}

    def in_cell(self, cell: str) -> list[tuple[str, Invitee | None]]:
        return self._found[cell]

    def _identify(self, parts: list[str]) -> Iterator[tuple[str, Invitee | None]]:
        for part in parts:
            addresses = _ADDRESS.findall(tidy_name(part[: 2 * LONGEST_TEXT])) if "@" in part else []
            for address in addresses:
                # A Turkish spreadsheet changes the case of i its own way.
                plain = address.replace("İ", "i").replace("ı", "i").lower()
                yield part if len(addresses) == 1 else address, plain if len(plain) <= LONGEST_TEXT else None
            if not addresses:
                yield part, self._ids.get(part)

    def is_in(self, cell: str) -> bool:
        return any(invitee is not None for _text, invitee in self.in_cell(cell))


def _lines(sheet: Sheet, people: _People) -> Iterator[Line]:
    if sheet.is_hidden:
        yield Line(1, sheet.name, fault=_("This sheet is hidden, so it was not read."))
    at = _header(sheet.rows[:HEAD_ROWS], people)
    header = {} if at is None else sheet.rows[at].cells
    above, below = ([], sheet.rows) if at is None else (sheet.rows[:at], sheet.rows[at + 1 :])
    rows = [row for row in below if row.cells != header]
    if len(rows) > MOST_ROWS:
        raise spreadsheets.too_long()
    for row in above:
        for cell in filter(people.is_in, row.cells.values()):
            yield Line(row.number, cell, fault=_("It is above the headings."))
    columns = _columns(header, rows, people)
    for row in rows:
        lines = list(_under_headings(row, header, columns, people) if columns else _bare(row, header, people))
        yield from lines or [
            Line(row.number, ", ".join(row.cells.values()), fault=_("No name or email address."))
        ]


def _header(rows: list[Row], people: _People) -> int | None:
    """The row of headings, or failing that a lone one. A cell that names a member proves nothing."""
    lone, has_list_begun = None, False
    for at, row in enumerate(rows):
        kinds = {cell: kind for cell in list(row.cells.values())[:MOST_HEADINGS] if (kind := holds(cell))}
        proof = sum(not people.is_in(cell) for cell in kinds) if set(kinds.values()) - {Holds.OTHER} else 0
        others = [cell for cell in row.cells.values() if cell not in kinds]
        if proof > 1 and not any("@" in cell for cell in others):
            return at
        if proof and not has_list_begun and not any(map(people.is_in, others)):
            lone = at
        else:
            has_list_begun = has_list_begun or any(map(people.is_in, row.cells.values()))
    return lone


def _columns(header: dict[int, str], rows: list[Row], people: _People) -> dict[int, Holds]:
    """The columns to read: those of addresses, and those of the likeliest kind of name."""
    if len(header) < 2:
        # One heading may as well be a title, which says nothing of the columns.
        return {}
    if len(header) > MOST_HEADINGS:
        raise spreadsheets.too_much()
    kinds = {column: holds(heading) for column, heading in header.items()}
    likeliest = min((kind for kind in kinds.values() if kind and kind <= Holds.NAMES), default=Holds.NAMES)
    sample = rows[:100]
    for column in [column for column, kind in kinds.items() if kind is None]:
        found = [
            who for row in sample if column in row.cells for _text, who in people.in_cell(row.cells[column])
        ]
        # A heading that is not understood is judged by what stands under it.
        if 2 * sum(isinstance(who, str) for who in found) > len(found):
            kinds[column] = Holds.ADDRESSES if Holds.ADDRESSES not in kinds.values() else None
        elif likeliest == Holds.NAMES and 2 * sum(isinstance(who, int) for who in found) > max(
            2, len(sample)
        ):
            kinds[column] = Holds.USERNAMES
    likeliest = Holds.USERNAMES if Holds.USERNAMES in kinds.values() else likeliest
    return {column: kind for column, kind in kinds.items() if kind and kind in (likeliest, Holds.ADDRESSES)}


def _under_headings(
    row: Row, header: dict[int, str], columns: dict[int, Holds], people: _People
) -> Iterator[Line]:
    names, addresses, others = [], [], []
    for column, cell in row.cells.items():
        kind, heading = columns.get(column), header.get(column, "")
        found = [_line(row, text, invitee, heading) for text, invitee in people.in_cell(cell)]
        if kind is None:
            fault = _("The column “%(heading)s” does not seem to be for members' names.") % {
                "heading": heading[:40]
            }
            others += [replace(line, invitee=None, fault=fault) for line in found if not line.fault]
        elif kind == Holds.ADDRESSES:
            fault = _("This is not an email address.")
            for line in found:
                if isinstance(line.invitee, str):
                    addresses.append(line)
                else:
                    others.append(replace(line, invitee=None, fault=fault))
        elif kind == Holds.NAMES and any(line.fault for line in found):
            # "Yılmaz, Cem" is one person, and Cem may be a stranger.
            names.append(_line(row, cell, None, heading))
        else:
            names += found
    is_real = Holds.USERNAMES not in columns.values() and all("@" not in line.text for line in names)
    if is_real and names and len(names) <= len(addresses):
        # Beside an address a name may be a real one, which a stranger has on the site.
        named = ", ".join(line.text for line in names)
        names, addresses = [], [replace(line, text=f"{named}, {line.text}") for line in addresses]
    yield from (*names, *addresses, *others)


def _bare(row: Row, title: dict[int, str], people: _People) -> Iterator[Line]:
    """With no headings, any cell may name somebody."""
    heading = ", ".join(title.values())
    found = [_line(row, *each, heading) for cell in row.cells.values() for each in people.in_cell(cell)]
    has_address = any(isinstance(line.invitee, str) for line in found)
    for line in found:
        if has_address and "@" not in line.text and has_letter(line.text):
            fault = _(
                "Beside an address this may be a real name. To invite a member by it, give it its own row."
            )
            yield replace(line, invitee=None, fault=fault)
        elif has_letter(line.text):
            yield line


def _line(row: Row, text: str, invitee: Invitee | None, heading: str) -> Line:
    fault = ""
    if invitee is None:
        fault = _("This is not an email address.") if "@" in text[1:] else _("No member has this name.")
    return Line(row.number, text, invitee, fault, heading=heading)


def has_letter(text: str) -> bool:
    return re.search(r"[^\W\d]", text) is not None
