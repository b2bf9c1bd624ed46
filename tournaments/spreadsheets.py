"""Reading a spreadsheet as people save it, into numbered rows of text."""

import codecs
import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from django.utils.translation import gettext as _

MOST_BYTES = 5 * 1024 * 1024
MOST_ROWS = 10_000
# Room for a title and a header above that many rows.
HEAD_ROWS = 20
MOST_COLUMNS = 50
MOST_UNPACKED_BYTES = 40 * 1024 * 1024
# A formatted column can give a workbook a million empty rows.
MOST_SCANNED_ROWS = 1_048_576

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DELIMITERS = "\t;,|"


class Unreadable(Exception):
    """The text tells the organiser what is wrong with the file, and what to do."""


@dataclass(frozen=True, slots=True)
class Row:
    """`number` is the one that a spreadsheet shows beside it."""

    number: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def too_large() -> Unreadable:
    return Unreadable(_("The file is larger than 5 MB."))


def too_long() -> Unreadable:
    return Unreadable(_("The file has more than 10,000 rows."))


def read(content: bytes) -> list[Row]:
    """The rows that hold anything, from a workbook's first sheet that has any or from delimited text."""
    if len(content) > MOST_BYTES:
        raise too_large()
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable(_("This is an old or password-protected Excel file. Save it as .xlsx or CSV."))
    return _workbook(content) if content.startswith(b"PK\x03\x04") else _delimited(_decoded(content))


def _filled(lines: Iterable[Iterable[object]]) -> list[Row]:
    rows = []
    for number, line in enumerate(islice(lines, MOST_SCANNED_ROWS), start=1):
        cells = ["" if cell is None else str(cell).strip() for cell in islice(line, MOST_COLUMNS)]
        if any(cells):
            rows.append(Row(number, cells))
        if len(rows) > MOST_ROWS + HEAD_ROWS:
            raise too_long()
    return rows


def _workbook(content: bytes) -> list[Row]:
    # openpyxl takes a fifth of a second to import, which every command would otherwise pay.
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
                raise Unreadable(_("The workbook holds too much. Copy the names into a new one."))
        with warnings.catch_warnings(action="ignore"):
            for sheet in load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
                # Many programs state a sheet's size wrongly.
                sheet.reset_dimensions()
                if sheet.sheet_state == "visible" and (rows := _filled(sheet.iter_rows(values_only=True))):
                    return rows
    except Unreadable:
        raise
    except Exception:
        # A damaged workbook can raise almost anything from the zip, XML and openpyxl layers.
        raise Unreadable(_("The file is not a readable .xlsx workbook. Save it as .xlsx or CSV.")) from None
    return []


def _decoded(content: bytes) -> str:
    encodings = [encoding for mark, encoding in _MARKS if content.startswith(mark)][:1]
    if not encodings and content.count(0) > len(content) / 4:
        encodings = ["utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be"]
    for encoding in encodings or ["utf-8", "windows-1254"]:
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text.rstrip("\0"):
            return text.replace("\ufeff", "").rstrip("\0\x1a")
    raise Unreadable(_("The file is neither a workbook nor text. Save it as .xlsx or CSV."))


def _delimited(text: str) -> list[Row]:
    if declared := re.match(r'"?sep=(.)"?[ \t;,]*(?:\r\n|\n|\r)', text, re.IGNORECASE):
        return _filled(_records(text[declared.end() :], declared[1]))
    # The delimiter is the one found on the most lines; commas also turn up inside cells, so they lose a tie.
    lines = re.sub(r'"[^"]*"', "", text[:50_000]).splitlines()
    return _filled(_records(text, max(_DELIMITERS, key=lambda each: sum(each in line for line in lines))))


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for record in reader:
            # A quote that is never closed swallows the rest of the file into one cell.
            if reader.line_num > line and text.count('"') % 2:
                raise csv.Error
            yield record
            line = reader.line_num + 1
    except csv.Error:
        message = _("Line %(number)d cannot be read. It may have a quotation mark that is never closed.")
        raise Unreadable(message % {"number": line}) from None
