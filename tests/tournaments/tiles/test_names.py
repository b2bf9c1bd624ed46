import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from accounts import parts
from accounts.clubs import founding
from accounts.membership import erasure
from accounts.membership.export import data_of
from accounts.social import friends
from tables.refusals import Refused
from tests.accounts.moderation.staff import signed_in
from tests.accounts.people import member
from tests.site.test_lingering import tables_that_hold, text_of
from tests.support.clubs import make_club
from tests.tournaments.hall import letters_to
from tests.tournaments.tiles.evening import NAMES, Evening
from tournaments.desk import rulings
from tournaments.models import WalkIn
from tournaments.seasons import keeping
from tournaments.seasons.table import table_of
from tournaments.tiles import links, names

AYSE = NAMES[0]


@pytest.fixture
def regular(world):
    return member("Papatya")


@pytest.fixture
def evening_at_the_club(world, regular):
    club = make_club(owner := member(), regular, access="open")
    return lambda players=4, **terms: Evening(world, players, by=owner, club=club, **terms)


def listed(evening):
    return list(evening.row.walk_ins.values_list("name", flat=True))


def test_typed_names_go_straight_in_and_a_file_is_checked_first(world):
    evening = Evening(world)
    browser, page = signed_in(evening.organiser), evening.url("tiles_players")
    assert browser.post(page, {"names": "Ali Kaya \r\n\r\n<b>Veli"}).status_code == 302
    file = SimpleUploadedFile("liste.csv", "Ad;Soyad\nALİ;KAYA\nŞule;Işık".encode("cp1254"))
    preview = browser.post(page, {"file": file})
    assert "on the list already" in preview.text
    assert listed(evening) == ["Ali Kaya", "<b>Veli"]
    for _ in range(2):
        browser.post(evening.url("tiles_add"), {"names": preview.context["readings"][0].text})
    assert listed(evening) == ["Ali Kaya", "<b>Veli", "Şule Işık"]
    assert "&lt;b&gt;Veli" in browser.get(page).text


@pytest.mark.parametrize("second", ["ali kaya", "Siktir Git", "ali@example.com", "Ali & Veli", "a" * 41])
def test_one_bad_name_adds_nobody_and_the_text_is_given_back(world, second):
    evening = Evening(world)
    page = signed_in(evening.organiser).post(evening.url("tiles_add"), {"names": f"Ali Kaya\n{second}"})
    assert page.context["readings"][0].text == f"Ali Kaya\n{second}"
    assert listed(evening) == []


def test_last_times_list_is_offered_without_those_who_are_in_or_erased(evening_at_the_club):
    last, tonight = evening_at_the_club().play().finish(), evening_at_the_club(1)
    last.do(names.erase, last.walk_in(NAMES[1]).pk)
    preview = signed_in(tonight.organiser).get(tonight.url("tiles_players") + "?again")
    assert preview.context["readings"][0].text.splitlines() == NAMES[2:4]


def test_outside_the_club_a_walk_in_is_initials_on_every_page_and_download(
    world, evening_at_the_club, regular
):
    evening = evening_at_the_club(5)
    addresses = [evening.url("tournament"), evening.url("tournament_standings")]

    def check():
        for outsider in (Client(), signed_in(member())):
            for address in [*addresses, reverse("tournaments"), evening.url("tournament_news")]:
                shown = text_of(outsider.get(address))
                assert not [word for name in NAMES[:5] for word in name.split() if word in shown]
                assert "A. Y." in shown or address not in addresses
        assert "Fatma" not in text_of(Client().get(addresses[0]))
        assert all("Derya" in text_of(signed_in(regular).get(address)) for address in addresses)

    check()
    evening.play()
    evening.do(names.add, [("Fatma Güneş",)])
    evening.do(rulings.announce, "Derya, your tea is here")
    evening.do(rulings.penalise, "Cemil looked at a rack", entry=evening.walk_in(NAMES[2]).entry_id, points=1)
    check()
    readers = [parts.Reader(user, None) for user in (regular, member(), None, evening.organiser)]
    for name, is_named in {
        f"event/{evening.pk}/1/0/1": [True, False, False, True],
        f"tiles/{evening.pk}/0": [False, False, False, True],
    }.items():
        assert [AYSE in sight.draw() for sight in parts.sights(name, readers, world.now)] == is_named
    evening.finish()
    check()


def test_erasing_takes_a_name_from_every_event_of_the_club_and_keeps_the_results(
    evening_at_the_club, regular
):
    first, second = evening_at_the_club().play().finish(), evening_at_the_club().play()
    second.do(rulings.announce, "AYŞE'nin çayı geldi")
    second.do(rulings.announce, "Ten minutes more")
    page = signed_in(regular)
    assert AYSE in page.get(first.url("tournament")).text
    second.do(names.erase, second.walk_in(AYSE).pk)
    assert tables_that_hold("Ayşe", "ayseyilmaz") == []
    assert "Erased name" in page.get(first.url("tournament")).text
    assert "Ten minutes more" in page.get(second.url("tournament")).text
    assert first.walk_in("").entry.rank == 1
    assert first.walk_in("").key == second.walk_in("").key


def test_a_name_is_linked_only_once_the_member_agrees_and_then_at_every_event(evening_at_the_club, regular):
    earlier, evening = evening_at_the_club(), evening_at_the_club()
    walk_in, browser = evening.walk_in(AYSE).pk, signed_in(regular)
    with pytest.raises(Refused):
        evening.do(links.agree, walk_in, by=regular)
    for _ in range(2):
        evening.do(links.ask, walk_in, "PAPATYA")
    assert sum("asks whether a name" in letter for letter in letters_to(regular)) == 1
    assert not WalkIn.objects.exclude(member=None).exists()
    assert evening.url("tiles_link") in browser.get(evening.url("tournament")).text

    browser.post(evening.url("tiles_link"), {"agree": walk_in})
    assert [each.walk_in(AYSE).member for each in (earlier, evening, evening_at_the_club())] == [regular] * 3
    with pytest.raises(Refused, match="another name"):
        evening.do(links.ask, evening.walk_in(NAMES[1]).pk, "Papatya")
    evening.do(names.rename, walk_in, "Somebody Else")
    assert evening.walk_in("Somebody Else").member is None
    browser.post(earlier.url("tiles_link"), {"decline": ""})
    assert not WalkIn.objects.exclude(member=None).exists()


def test_no_stranger_to_the_club_is_asked_nor_anybody_behind_a_block(world, evening_at_the_club, regular):
    evening, stranger = evening_at_the_club(), member()
    friends.block(regular, evening.organiser, world.now)
    for user in (stranger, regular):
        with pytest.raises(Refused, match="No member whom you can ask"):
            evening.do(links.ask, evening.walk_in(AYSE).pk, user.username)


def test_a_linked_name_is_in_the_members_download_and_goes_with_their_account(
    world, evening_at_the_club, regular
):
    evening = evening_at_the_club().play().finish()
    evening.do(links.ask, evening.walk_in(AYSE).pk, "Papatya")
    evening.do(links.agree, evening.walk_in(AYSE).pk, by=regular)
    assert [(each["name"], each["rank"]) for each in data_of(regular, world.now)["real_tiles"]] == [(AYSE, 1)]
    erasure.erase(regular.pk, world.now)
    assert tables_that_hold("Ayşe", "ayseyilmaz") == []


def two_evenings_of_a_season(world, evening_at_the_club):
    coming = evening_at_the_club()
    season = keeping.begin(coming.row.club, coming.organiser, {"name": "Winter", "points": [3]}, world.now)
    return season, *(evening_at_the_club(season=season).play().finish() for _ in range(2))


def test_a_member_whose_name_is_erased_keeps_one_row_of_the_season(world, evening_at_the_club, regular):
    season, first, _second = two_evenings_of_a_season(world, evening_at_the_club)

    def link(evening):
        evening.do(links.ask, evening.walk_in(AYSE).pk, "Papatya")
        evening.do(links.agree, evening.walk_in(AYSE).pk, by=regular)

    link(first)
    before = table_of(season).tally_of(regular.pk)
    first.do(names.erase, first.walk_in(AYSE).pk)
    assert tables_that_hold("Ayşe", "ayseyilmaz") == []
    assert table_of(season).leaders == [before]
    assert "Erased name" in signed_in(regular).get(first.url("tiles_link")).text
    with pytest.raises(Refused, match="another name"):
        first.do(links.ask, first.walk_in(NAMES[1]).pk, "Papatya")
    link(evening_at_the_club(season=season).play().finish())
    assert len(table_of(season).tallies) == 4


def test_closing_a_club_erases_its_walk_ins_names_and_keeps_their_rows(world, evening_at_the_club):
    season, first, _second = two_evenings_of_a_season(world, evening_at_the_club)
    evening_at_the_club().do(rulings.announce, "Ayşe, your tea is here")
    founding.wind_up(first.row.club, first.organiser, world.now)
    assert tables_that_hold("Ayşe", "ayseyilmaz", "Burak") == []
    assert list(table_of(season).walk_ins.values()) == [""] * 4
