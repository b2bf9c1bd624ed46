import io

import pytest
from openpyxl import Workbook

from tournaments.lists.spreadsheets import Unreadable
from tournaments.models import Tournament
from tournaments.tiles import name_lists

BOTH = "Ayşe Yılmaz\nİlhan Işık"


def read(content, preset="101", **more):
    content = content.encode() if isinstance(content, str) else content
    return name_lists.read(content, Tournament(rules={"preset": preset}), **more)


@pytest.mark.parametrize(
    "content",
    [
        BOTH,
        "1. Ayşe  Yılmaz\r\n\r\n2) İlhan Işık \r\n",
        "Ayşe Yılmaz, İlhan Işık",
        "1;Ayşe Yılmaz;0532 111 22 33\n2;İlhan Işık;ilhan@example.com",
        f"Oyuncu listesi\nAd Soyad\n{BOTH}\nToplam: 2",
        "Cuma gecesi\n\nSıra;Adı;Soyadı;Semt\n1;Ayşe;Yılmaz;Moda\n2;İlhan;Işık;Fatih".encode("cp1254"),
        "Last name\tFirst name\nYılmaz\tAyşe\nIşık\tİlhan".encode("utf-16"),
        "Timestamp,What is your name?,Istaka username\n1/2/2027,Ayşe Yılmaz,okeyci\n1/2/2027,İlhan Işık,",
    ],
)
def test_a_list_is_read_as_people_write_it(content):
    assert [reading.text for reading in read(content)] == [BOTH]


def test_a_person_who_sounds_like_a_heading_is_a_person():
    people = "Nick\nKaptan Ali\nOyuncu 1\nNick Adams"
    assert [reading.text for reading in read(people)] == [people]


def test_rows_that_may_be_one_person_or_two_are_put_to_the_organiser():
    readings = read("Ayşe;Yılmaz\nİlhan;Işık")
    assert [reading.text for reading in readings] == ["Ayşe\nYılmaz\nİlhan\nIşık", BOTH]


@pytest.mark.parametrize(
    "content",
    [
        "Ayşe Yılmaz & İlhan Işık",
        "Ayşe Yılmaz - İlhan Işık",
        "Ayşe Yılmaz ve İlhan Işık",
        "Takım;Oyuncu 1;Oyuncu 2\nKartallar;Ayşe Yılmaz;İlhan Işık",
        "Ad Soyad,Partner\nAyşe Yılmaz,İlhan Işık",
        "Ad 1;Soyad 1;Ad 2;Soyad 2\nAyşe;Yılmaz;İlhan;Işık",
    ],
)
def test_a_pair_is_a_row(content):
    assert [reading.entrants for reading in read(content, "101-teams")] == [[("Ayşe Yılmaz", "İlhan Işık")]]


def test_every_row_that_is_left_out_says_why():
    (reading,) = read(f"Cuma\nAd;Not\nIŞIK;\nisik;\n;gelmiyor\nAli;\n{'a' * 41};", taken=["ali"])
    assert reading.entrants == [("IŞIK",)]
    assert [(line.number, line.fault[:16]) for line in reading.left_out] == [
        (1, "It is above the "),
        (4, "This name is on "),
        (5, "No name was foun"),
        (6, "This name is on "),
        (7, "A name has at mo"),
    ]
    assert "two names" in read("Ali", "101-teams")[0].left_out[0].fault


def test_each_sheet_of_a_workbook_is_offered_the_fullest_first():
    book, content = Workbook(), io.BytesIO()
    book.active.append(["Çay beşte"])
    sheet = book.create_sheet("Liste")
    for name in BOTH.splitlines():
        sheet.append([name])
    book.save(content)
    assert [(each.sheet, each.text) for each in read(content.getvalue())] == [
        ("Liste", BOTH),
        ("Sheet", "Çay beşte"),
    ]


@pytest.mark.parametrize("content", ["Ali\n" * 9000, "Ali & " * 20_000, " "], ids=["rows", "cell", "empty"])
def test_a_list_far_too_long_or_empty_is_refused(content):
    with pytest.raises(Unreadable):
        read(content)
