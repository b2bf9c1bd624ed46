"""Finding the members whom a spreadsheet names, and saying what is wrong with each row that names none.

No answer may tell an organiser whose an address is. So an address is never compared with a name, a block
or an invitation by name.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import name_key, tidy_name
from tournaments import spreadsheets
from tournaments.spreadsheets import HEAD_ROWS, MOST_ROWS, Row

# As `name_key` leaves them, the surest first.
NAME_HEADINGS = (
    *("username", "kullaniciadi", "kullanici", "user", "nickname", "nick", "rumuz", "takmaad", "login"),
    *("membername", "member", "members", "playername", "player", "players", "uyeadi", "uye", "uyeler"),
    *("oyuncuadi", "oyuncu", "oyuncular", "name", "names", "ad", "adi", "isim", "adsoyad", "adisoyadi"),
)
EMAIL_HEADINGS = ("email", "emails", "emailaddress", "mail", "eposta", "epostaadresi", "mailadresi")
LOOKED_UP_AT_ONCE = 900
LONGEST_CELL = 254

# A member as an organiser knows them: by id if they gave the name, or else only by address.
Invitee = int | str


@dataclass(frozen=True, slots=True)
class Line:
    """A row of the file: either a member to invite, or a `fault`."""

    number: int
    text: str
    invitee: Invitee | None = None
    fault: str = ""


def read(content: bytes, *, invited: Collection[Invitee] = (), blocked: Collection[int] = ()) -> list[Line]:
    """Raises `spreadsheets.Unreadable`."""
    rows = spreadsheets.read(content)
    header = next((at for at, row in enumerate(rows[:HEAD_ROWS]) if _is_header(row, rows[at + 1 :])), None)
    if header is None:
        columns = [_likeliest_column(rows)]
    else:
        found = (_column(rows[header], headings) for headings in (NAME_HEADINGS, EMAIL_HEADINGS))
        columns = [column for column in found if column is not None]
        rows = [row for row in rows[header + 1 :] if row.cells != rows[header].cells]
    if len(rows) > MOST_ROWS:
        raise spreadsheets.too_long()
    if not rows:
        raise spreadsheets.Unreadable(_("The file has no names in it."))

    members = _members(row.cell(column) for row in rows for column in columns)
    first_rows: dict[Invitee, int] = {}
    lines = []
    for row in rows:
        cells = [cell for column in columns if (cell := row.cell(column))]
        invitee, fault = _identify(cells, members)
        if invitee in first_rows:
            fault = _("The same member as in row %(number)d.") % {"number": first_rows[invitee]}
        elif invitee in blocked:
            fault = _("You cannot invite this member.")
        elif invitee in invited:
            fault = _("Invited already.")
        if invitee is not None:
            first_rows.setdefault(invitee, row.number)
        text = ", ".join(cells or filter(None, row.cells))[:LONGEST_CELL]
        lines.append(Line(row.number, text, None if fault else invitee, fault))
    return lines


def _identify(cells: list[str], members: dict[str, int]) -> tuple[Invitee | None, str]:
    """Beside an address, a name may be a real one, so the address alone decides."""
    if not cells:
        return None, _("No name or email address.")
    key = _key(cells[-1])
    is_address = "@" in key
    if key not in members:
        return None, _("No member has this email address.") if is_address else _("No member has this name.")
    return key if is_address else members[key], ""


def _is_header(row: Row, below: list[Row]) -> bool:
    if _column(row, NAME_HEADINGS + EMAIL_HEADINGS) is None:
        return False
    # A title such as "Players" reads like a header too, but has the real one under it.
    is_lone = sum(map(bool, row.cells)) == 1
    return not (
        is_lone and any(_column(each, NAME_HEADINGS + EMAIL_HEADINGS) is not None for each in below[:2])
    )


def _column(row: Row, headings: tuple[str, ...]) -> int | None:
    keys = [re.sub(r"\W", "", name_key(cell[:LONGEST_CELL])) if "@" not in cell else "" for cell in row.cells]
    return next((keys.index(heading) for heading in headings if heading in keys), None)


def _likeliest_column(rows: list[Row]) -> int:
    """With no header, the column that names the most members."""
    sample = rows[:100]
    members = _members(cell for row in sample for cell in row.cells)

    def fit(column: int) -> tuple[int, int]:
        cells = [row.cell(column) for row in sample]
        return sum(_key(cell) in members for cell in cells), sum(map(bool, cells))

    return max(range(max((len(row.cells) for row in sample), default=1)), key=fit)


def _key(cell: str) -> str:
    cell = cell[:LONGEST_CELL]
    if address := re.search(r"[^\s<>:'\"]+@[^\s<>'\"]+", tidy_name(cell)):
        # A Turkish spreadsheet changes the case of i its own way.
        return address[0].replace("İ", "i").replace("ı", "i").lower()
    return name_key(cell.strip("'@"))


def _members(cells: Iterable[str]) -> dict[str, int]:
    """Members' ids by name key and by address."""
    keys = sorted({_key(cell) for cell in cells if cell})
    found: dict[str, int] = {}
    for start in range(0, len(keys), LOOKED_UP_AT_ONCE):
        batch = keys[start : start + LOOKED_UP_AT_ONCE]
        found.update(User.objects.members().filter(name_key__in=batch).values_list("name_key", "pk"))
        found.update(
            User.objects.members().filter(email__in=batch).exclude(email="").values_list("email", "pk")
        )
    return found
