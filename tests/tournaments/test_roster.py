import io

import pytest
from openpyxl import Workbook

from tests.accounts.people import member
from tournaments import roster
from tournaments.spreadsheets import MOST_BYTES, Unreadable

CLEAN = "Name,Town\nIşık,İzmir\nİpek Çağrı,Muğla\n"


def workbook(*rows):
    book, content = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


FILES = {
    "clean": CLEAN.encode(),
    "semicolons": CLEAN.replace(",", ";").replace("İzmir", "Konak, İzmir").encode(),
    "tabs": CLEAN.replace(",", "\t").encode(),
    "declared": ("sep=;\r\n" + CLEAN.replace(",", ";")).encode(),
    "windows-1254": CLEAN.replace("\n", "\r\n").encode("cp1254"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 with no mark": CLEAN.encode("utf-16-le"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "title": ("Players\n\n" + CLEAN).encode(),
    "empty rows": CLEAN.replace("\n", "\n,\n\n").encode(),
    "upper case": "KULLANICI ADI\nIŞIK\nİPEK ÇAĞRI".encode(),
    "no header": "1;ışık\n2;ipek çağrı".encode(),
    "addresses": "Ad Soyad;E-posta\nIşık Yılmaz;ISIK@example.com\nİpek Çağrı;".encode(),
    "workbook": workbook(
        ["Spring list"], [], [None, "No", "Name"], [None, 1, " Işık "], [None, 2, "İpek Çağrı"]
    ),
}


@pytest.fixture
def people(db):
    return [member("Işık", email="isik@example.com").pk, member("İpek Çağrı").pk]


@pytest.mark.parametrize("kind", FILES)
def test_a_file_as_people_save_it_reads_as_a_clean_one(people, kind):
    first = "isik@example.com" if kind == "addresses" else people[0]
    assert [line.invitee for line in roster.read(FILES[kind])] == [first, people[1]]


def test_each_bad_row_is_named_by_its_number_and_its_fault(people):
    text = "Name,Email,Town\nIşık\n\nNobody\nIŞIK\n,,Van\n"
    text += "İpek Çağrı,isik@example.com\n,x@example.com\nipek cagri"
    assert [(line.number, line.fault) for line in roster.read(text.encode(), invited=people[1:])] == [
        (2, ""),
        (4, "No member has this name."),
        (5, "The same member as in row 2."),
        (6, "No name or email address."),
        (7, ""),
        (8, "No member has this email address."),
        (9, "Invited already."),
    ]


def test_ten_thousand_rows_are_read(db):
    assert len(roster.read(b"Name\n" + b"somebody\n" * 10_000)) == 10_000


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"a" * (MOST_BYTES + 1), "larger than 5 MB"),
        (b"Name\n" + b"somebody\n" * 10_001, "more than 10,000 rows"),
        (b"Name\n", "no names"),
        (b"PK\x03\x04 cut short", "not a readable"),
        (b"\xd0\xcf\x11\xe0", "old or password-protected"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither a workbook nor text"),
        (b'Name\n"Ali\nVeli\n', "Line 2 cannot be read"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(db, content, why):
    with pytest.raises(Unreadable, match=why):
        roster.read(content)
