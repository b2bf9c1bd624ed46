import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.urls import reverse

from accounts import parts
from tables.refusals import Refused
from tests.accounts.moderation.staff import signed_in
from tests.tournaments.hall import organiser
from tests.tournaments.tiles.evening import NAMES, Evening
from tournaments.models import Act, Slip
from tournaments.tiles import results
from tournaments.tiles.forms import MOST_TOTAL, TotalField

SCRIPT = {"X-Totals": "1"}


def typed(*totals, seen=""):
    return {"seen": seen, **{f"total{seat}": total for seat, total in enumerate(totals)}}


@pytest.mark.parametrize(
    ("total", "texts"),
    [
        (1010, ["1010", "1.010", "1,010", "1 010", "1\u00a0010", "1'010", "+1010", " 1010 "]),
        (-101, ["-101", "−101", "–101", "- 101", "101-", "\u200e-101"]),
        (-1010, ["-1.010", "−1,010"]),
        (0, ["0", "-0", "00"]),
    ],
)
def test_a_total_is_read_however_it_is_written(total, texts):
    assert {TotalField("Ada", MOST_TOTAL).clean(text) for text in texts} == {total}


@pytest.mark.parametrize(
    "text",
    ["", "−", "1.5", "1,01", "10.10", "101,0", "0.101", "1.0100", "-101-", "1e3", "10+5", "1O1", "9" * 30],
)
def test_what_may_be_anything_but_a_whole_total_is_refused(text):
    with pytest.raises(ValidationError):
        TotalField("Ada", MOST_TOTAL).clean(text)


def test_thousands_are_refused_in_a_game_that_counts_down_and_the_rest_is_given_back(world):
    evening = Evening(world, 4, "classic")
    address, browser = evening.url("tiles_result", evening.seat()[0].match.pk), signed_in(evening.organiser)
    page = browser.post(address, typed("1.010", "-2", "14", "17"))
    assert list(page.context["form"].errors) == ["total0"]
    assert 'value="17"' in page.text
    faults = browser.post(address, typed("1.010", "-2", "14", ""), headers=SCRIPT).json()["faults"]
    assert faults == {"total0": "1010 is too large for this game.", "total3": "Type the total."}
    assert evening.tables()[0].totals == []


def test_of_two_people_entering_one_result_neither_loses_theirs(world):
    evening, other = Evening(world, 4), organiser()
    evening.row.organisers.add(other)
    address = evening.url("tiles_result", evening.seat()[0].match.pk)
    first, second = signed_in(evening.organiser), signed_in(other)
    first.post(address, typed("-101", "1.010", "202", "0"))
    second.post(address, typed("−101", "1,010", "202", "0"))
    assert (Slip.objects.count(), Act.objects.count()) == (0, 0)

    for _ in range(2):
        desk = second.post(address, typed("101", "1010", "202", "0"), follow=True)
    assert "Somebody else entered table 1" in desk.text
    assert "Typed at the desk meanwhile" in desk.text
    assert evening.tables()[0].totals == [-101, 1010, 202, 0]

    second.post(evening.url("tiles_accept", Slip.objects.get().pk), {"seen": evening.tables()[0].seen})
    assert evening.tables()[0].totals == [101, 1010, 202, 0]
    assert Act.objects.get().reason == "−101 / 1010 / 202 / 0 → 101 / 1010 / 202 / 0"
    assert not Slip.objects.exists()


def test_a_card_opens_the_tables_own_sheet_and_what_it_sends_waits_for_the_organiser(world, client):
    evening = Evening(world, 4, rules={"preset": "101-rounds", "hands": 3, "rising": True})
    (table,) = evening.seat()
    card = reverse("tiles_card", args=[table.match.code])
    assert (
        f'href="http://testserver{card}"' in signed_in(evening.organiser).get(evening.url("tiles_print")).text
    )
    page = client.get(card)
    sheet = page.context["desk"].sheet
    assert (list(sheet.names), sheet.rules.to_dict()) == (table.seats, evening.row.rules)
    assert "New sheet" not in page.text

    for _ in range(2):
        assert client.post(card, typed("-101", "202", "30", "40"), headers=SCRIPT).json() == {"next": card}
    assert evening.tables()[0].totals == []
    assert "Waiting for the organiser" in client.get(card).text
    (waiting,) = parts.sights(part := f"card/{table.match.code}", [parts.Reader(None, None)], world.now)
    evening.do(results.accept, Slip.objects.get().pk, seen="")
    (accepted,) = parts.sights(part, [parts.Reader(None, None)], world.now)
    assert len({waiting.facts, accepted.facts}) == 2
    assert "The organiser has this result" in accepted.draw()
    # The phone never heard the answer, and sends once more.
    client.post(card, typed("-101", "202", "30", "40"))
    assert (evening.tables()[0].totals, Slip.objects.count()) == ([-101, 202, 30, 40], 0)

    evening.finish()
    gone = client.get(card)
    assert gone.status_code == 404
    assert NAMES[0] not in gone.text


def test_accepting_a_slip_replaces_no_result_that_the_organiser_has_not_seen(world):
    evening = Evening(world, 4)
    match = evening.seat()[0].match.pk
    results.send(evening.pk, match, [1, 2, 3, 4], world.now)
    evening.do(results.record, match, [4, 3, 2, 1], seen="")
    with pytest.raises(Refused, match="just changed"):
        evening.do(results.accept, Slip.objects.get().pk, seen="")
    evening.do(results.dismiss, Slip.objects.get().pk)
    assert (evening.tables()[0].totals, Slip.objects.count()) == ([4, 3, 2, 1], 0)


def test_a_table_cannot_bury_the_desk_and_its_slip_shows_in_a_later_round(world):
    evening = Evening(world, 4).play()
    match = evening.tables()[0].match.pk
    evening.seat()
    for total in range(results.MOST_SLIPS):
        results.send(evening.pk, match, [total, 2, 3, 4], world.now)
    with pytest.raises(Refused, match="Several results"):
        results.send(evening.pk, match, [9, 9, 9, 9], world.now)
    desk = signed_in(evening.organiser).get(evening.url("tournament_desk"), follow=True)
    assert desk.text.count("Sent from the table") == results.MOST_SLIPS


def test_a_correction_after_the_end_changes_the_ranks(world):
    evening = Evening(world, 4).play().finish()
    (table,), ended_at = evening.tables(), evening.row.ended_at
    assert evening.walk_in(NAMES[3]).entry.rank == 4
    assert evening.do(results.record, table.match.pk, [-total for total in table.totals], seen=table.seen)
    assert [evening.walk_in(name).entry.rank for name in NAMES[:4]] == [4, 3, 2, 1]
    assert evening.row.ended_at == ended_at


def test_an_organiser_reaches_no_table_of_another_event(world):
    own, other = Evening(world, 4), Evening(world, 4)
    match = other.seat()[0].match.pk
    with pytest.raises(Refused):
        own.do(results.record, match, [1, 2, 3, 4], seen="")
    with pytest.raises(PermissionDenied):
        other.do(results.record, match, [1, 2, 3, 4], seen="", by=own.organiser)
