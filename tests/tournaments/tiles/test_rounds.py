from collections import Counter
from datetime import timedelta
from fractions import Fraction

import pytest
from django.urls import reverse

from accounts.models import Notice
from economy.models import Transfer
from tables.models import Table
from tables.refusals import Refused
from tests.accounts.moderation.staff import signed_in
from tests.accounts.people import member
from tests.tournaments.hall import Event, organiser
from tests.tournaments.tiles.evening import NAMES, Evening
from tournaments.desk import oversight, rulings
from tournaments.entry import entering
from tournaments.event.changes import LAPSE
from tournaments.models import Stage, Tournament
from tournaments.running import progress, scheduling
from tournaments.tiles import links, names, results, rounds


def at_tables(tables):
    return {name for table in tables for name in table.seats}


@pytest.mark.parametrize(("players", "preset", "turns"), [(10, "101", 5), (7, "51", 7), (10, "101-teams", 5)])
def test_byes_go_round_before_anybody_has_a_second(world, players, preset, turns):
    evening, everybody, byes = Evening(world, players, preset, swiss_rounds=turns), NAMES[:players], Counter()
    for _ in range(turns):
        tables = evening.play().tables()
        assert len(tables) == players // 4
        byes.update(set(everybody) - at_tables(tables))
        assert max(byes.values()) - min(byes[name] for name in everybody) <= 1
    assert {byes[name] for name in everybody} == {turns * (players % 4) // players}


def test_a_bye_scores_a_tables_average_and_falls_to_the_lowest_who_have_played_most(world):
    evening = Evening(world, 10).play()
    standings, played = evening.standings(), at_tables(evening.tables())
    for name in set(NAMES[:10]) - played:
        assert (standings[name].points, standings[name].margin) == (Fraction(3, 2), 0)
        assert standings[name].rank is not None
    last = {name for name in played if standings[name].points == 0}
    assert set(NAMES[:10]) - at_tables(evening.seat()) == last


def test_partners_sit_opposite_and_share_a_total(world):
    (table,) = Evening(world, 4, "classic-teams").seat()
    assert table.names == [" & ".join(table.seats[0::2]), " & ".join(table.seats[1::2])]
    assert [side.name for side in table.score_sheet().sides] == [
        name.replace("&", "+") for name in table.names
    ]


def test_a_latecomer_plays_the_next_round_and_one_who_withdraws_keeps_their_points(world):
    evening = Evening(world, 5, swiss_rounds=3).play()
    winner = next(iter(evening.standings()))
    evening.do(names.add, [("Zeki Uçar",)])
    evening.do(names.withdraw, evening.walk_in(winner).pk)
    seated = at_tables(evening.play().tables())
    assert "Zeki Uçar" in seated
    assert winner not in seated
    assert evening.standings()[winner].by_round == {1: 3}
    evening.do(names.bring_back, evening.walk_in(winner).pk)
    assert winner in at_tables(evening.seat())


def test_a_round_waits_for_every_result_and_a_second_press_seats_nothing(world):
    evening = Evening(world, 8)
    for _ in range(2):
        evening.do(rounds.seat, after=0)
    assert (evening.row.round, evening.row.matches.count()) == (1, 2)
    evening.do(results.record, evening.tables()[0].match.pk, [1, 2, 3, 4], seen="")
    for act in (evening.seat, evening.finish):
        with pytest.raises(Refused, match="Table 2 has no result"):
            act()
    with pytest.raises(Refused, match="the seating stands"):
        evening.do(rounds.unseat, after=1)


def test_three_players_cannot_be_seated(world):
    evening = Evening(world, 3, repeat=7)
    with pytest.raises(Refused, match="four players"):
        evening.seat()
    assert Tournament.objects.get().stage == Stage.SCHEDULED


def test_taking_a_seating_back_draws_no_new_lots_and_schedules_the_series_once(world, client):
    evening = Evening(world, 10, repeat=7)
    first = evening.seat()
    evening.do(rounds.unseat, after=1)
    assert client.get(reverse("tiles_card", args=[first[0].match.code])).status_code == 404
    assert [table.seats for table in evening.seat()] == [table.seats for table in first]
    assert Tournament.objects.exclude(pk=evening.pk).get().has_real_tiles


def test_the_best_four_play_the_final_and_no_round_follows_it(world):
    evening = Evening(world, 10, format="swiss-final").play(2)
    best = set(list(evening.standings())[:4])
    assert at_tables(evening.play().tables()) == best
    with pytest.raises(Refused, match="last round"):
        evening.seat()
    assert evening.finish().walk_in(min(best)).entry.rank == 1


def test_an_evening_with_no_final_can_run_longer_or_shorter_than_planned(world):
    assert Evening(world, 4).play(3).finish().row.swiss_rounds == 3
    assert Evening(world, 4).play().finish().row.stage == Stage.FINISHED


def test_it_moves_no_chips_opens_no_table_and_takes_no_registration(world):
    evening, player = Evening(world, 8, swiss_rounds=4), member()
    evening.do(links.ask, evening.walk_in(NAMES[0]).pk, player.username)
    evening.do(links.agree, evening.walk_in(NAMES[0]).pk, by=player)
    before = Transfer.objects.count(), Notice.objects.count()
    evening.play()
    with pytest.raises(Refused, match="not open"):
        evening.do(entering.register, by=member())
    with pytest.raises(Refused, match="nothing to pause"):
        evening.do(rulings.pause, "Tea")
    evening.finish()
    assert (Transfer.objects.count(), Notice.objects.count(), Table.objects.count()) == (*before, 0)


def test_house_chips_reach_it_neither_directly_nor_by_a_change_of_terms(world):
    admin, funded = member(is_superuser=True), Event(world, opens_at=world.now + timedelta(minutes=30))
    with pytest.raises(Refused, match="never for chips"):
        Evening(world).do(oversight.add_house_chips, "A gift", by=admin, chips=100)
    funded.rule(oversight.add_house_chips, by=admin, chips=100)
    with pytest.raises(Refused, match="never for chips"):
        funded.do(scheduling.revise, funded.organiser, {"has_real_tiles": True})


def test_the_form_refuses_a_fee_and_a_knockout_but_takes_a_start_just_past(world):
    browser = signed_in(organiser())
    form = browser.get(reverse("tournament_new")).context["form"]
    usual = {field.name: field.value() for field in form if field.value() not in (None, False)}
    usual |= {
        "name": "Tonight",
        "has_real_tiles": "on",
        "zone": "UTC",
        "shares": "100",
        "fee": 0,
        "repeat": 0,
    }
    usual |= {"preset": "101", "starts_at": f"{world.now - timedelta(minutes=5):%Y-%m-%dT%H:%M}"}
    for name, value in {"fee": 100, "format": "knockout"}.items():
        answer = browser.post(reverse("tournament_new"), usual | {name: value})
        assert list(answer.context["form"].errors) == [name]
    assert browser.post(reverse("tournament_new"), usual).status_code == 302


def test_an_event_that_is_left_ends_by_itself_and_its_series_goes_on(world):
    unplayed, played = Evening(world, 4, repeat=7), Evening(world, 4).play()
    (unfinished,) = played.seat()
    progress.advance(world.now + LAPSE - timedelta(minutes=1))
    assert (unplayed.row.stage, played.row.stage) == (Stage.SCHEDULED, Stage.PLAYING)
    progress.advance(world.now + LAPSE)
    assert (unplayed.row.stage, played.row.stage) == (Stage.CANCELLED, Stage.FINISHED)
    assert Tournament.objects.filter(stage=Stage.SCHEDULED).count() == 1
    assert played.do(results.record, unfinished.match.pk, [1, 2, 3, 4], seen="")


def test_a_penalty_counts_and_cancelling_closes_the_cards(world, client):
    evening = Evening(world, 4).play()
    (table,) = evening.seat()
    evening.do(rulings.penalise, "Talk", entry=evening.walk_in(NAMES[0]).entry_id, points=2)
    assert evening.standings()[NAMES[0]].points == 1
    evening.do(rulings.cancel, "Power cut")
    assert client.get(reverse("tiles_card", args=[table.match.code])).status_code == 404


def test_a_bye_counts_for_nothing_in_a_round_that_is_seated_and_never_played(world):
    evening = Evening(world, 10).play()
    ranks = {name: standing.rank for name, standing in evening.standings().items()}
    evening.seat()
    progress.advance(world.now + LAPSE)
    assert {name: evening.walk_in(name).entry.rank for name in ranks} == ranks


def test_totals_that_a_table_sent_can_be_accepted_after_the_event_was_left(world):
    evening = Evening(world, 4)
    (table,) = evening.seat()
    results.send(evening.pk, table.match.pk, [1, 2, 3, 4], world.now)
    progress.advance(world.now + LAPSE)
    evening.do(results.accept, evening.tables()[0].match.slips.get().pk, seen="")
    assert evening.walk_in(table.names[0]).entry.rank == 1
