import html
import json
import re

import pytest
from asgiref.sync import sync_to_async
from django.contrib import admin
from django.urls import reverse

from accounts.models import StaffAct
from accounts.moderation.sanctions import Kind
from economy import wallets
from economy.audit import audit
from rules_engine import Rules
from tables.models import Control, Hand, Layout, LoggedMove, Seat, Status, Table
from tables.play import broadcast
from tables.play.changes import reading
from tables.play.frames import whole_frame
from tables.refusals import Refused
from tables.seats import hosting
from tables.sockets.closes import Close
from tests.accounts.moderation.staff import at_the_desk, report, sanction, told
from tests.economy.books import member_with
from tests.tables.fairplay.histories import feeding, note_matches
from tests.tables.play.test_secrecy import with_hidden_tiles_shuffled
from tests.tables.seats.test_hosting import EVENT, seated
from tests.tables.sockets.test_sockets import open_socket  # noqa: F401

LIST = "admin:tables_table_changelist"
# A tile in a page, however it is quoted.
TILE = re.compile(r"""["' >][RYBK](?:[1-9]|1[0-3])["' <,]""")


def page_of(player):
    return reverse("admin:tables_table_change", args=[player.table_id])


@pytest.fixture
def staked(world):
    return world.public_match([member_with(1000), member_with(1000)], tier="rookie", hands=1)


def test_voiding_a_match_refunds_tells_the_players_and_is_logged_once(staked):
    desk, first = at_the_desk(), staked[0]
    assert "required" in desk.post(page_of(first), {"reason": ""}).text
    assert first.table.is_live
    for _ in range(2):
        desk.post(page_of(first), {"reason": "The table froze"})
    assert first.table.status == Status.CLOSED
    assert [wallets.balance(player.user.pk) for player in staked] == [1000, 1000]
    assert audit().problems == []
    assert told(first.user)[0].endswith("back in your wallet: The table froze")
    line = StaffAct.objects.get()
    assert (line.staff, line.act, line.target_id) == (desk.user, "Voided a match", first.table_id)


def test_nobody_voids_a_rivals_table_in_their_own_tournament(world):
    desk, rival = at_the_desk(), seated(world)[0]
    hosting.open_tables(
        EVENT, Rules.from_dict({"preset": "classic"}), [[desk.user, None, None, None]], world.now
    )
    assert "somebody else must void" in desk.post(page_of(rival), {"reason": "They are winning"}).text
    assert rival.table.is_live


def test_nobody_voids_their_own_match(world):
    desk = at_the_desk(None)
    [player] = world.public_match([desk.user])
    assert "somebody else must void" in desk.post(page_of(player), {"reason": "I am losing"}).text
    assert player.table.is_live


def test_not_even_a_superuser_changes_a_deal_or_a_result(world, staked):
    world.play_out(staked)
    desk, first = at_the_desk(None), staked[0]
    before = [list(model.objects.values()) for model in (Table, Seat, Hand)]
    forged = {"reason": "Because", "status": "playing", "secret": "00" * 32, "_save": "Save"}
    assert "Nobody can change" in desk.post(page_of(first), forged).text
    desk.post(reverse("admin:tables_table_delete", args=[first.table_id]), {"post": "yes"})
    desk.post(reverse(LIST), {"action": "delete_selected", "_selected_action": first.table_id, "post": "yes"})
    assert [list(model.objects.values()) for model in (Table, Seat, Hand)] == before
    assert not any(admin.site.is_registered(model) for model in (Seat, Hand, LoggedMove, Layout))


def test_a_match_with_no_move_for_five_minutes_is_listed_as_stuck(world, staked):
    desk = at_the_desk()
    world.stand_still(299)
    assert staked[0].table_id not in desk.get(reverse(LIST), {"stuck": "yes"}).text
    world.stand_still(1)
    assert staked[0].table_id in desk.get(reverse(LIST), {"stuck": "yes", "q": staked[1].user.username}).text


def test_no_page_that_staff_can_open_holds_a_tile_or_the_secret_of_a_live_match(staked):
    desk, first = at_the_desk(None), staked[0]
    table = first.table
    assert TILE.search(str(table.state))
    filed = report(first.user, staked[1].user, subject=f"table:{table.pk}")
    pages = [reverse(name, args=[table.pk]) for name in ("table", "fair", "record", "watch")]
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        pages.append(reverse(f"{name}_changelist"))
        pages += [
            f"{pages[-1]}{pk}/{page}/"
            for pk in model.objects.order_by("-pk").values_list("pk", flat=True)[:1]
            for page in ("change", "history", "delete")
        ]
    answers = {page: desk.get(page, follow=True) for page in pages}
    # The error pages spell out their status in tiles.
    texts = {
        page: html.unescape(each.text) for page, each in answers.items() if each.status_code not in (403, 404)
    }
    assert first.user.username in texts[page_of(first)]
    assert table.pk in texts[reverse("admin:accounts_report_change", args=[filed.pk])]
    assert [page for page, text in texts.items() if TILE.search(text) or table.secret in text] == []


@pytest.mark.parametrize("preset", ["classic", "101"])
def test_a_spectator_is_sent_the_same_however_the_hidden_tiles_lie(world, monkeypatch, preset):
    sent = []
    monkeypatch.setattr(broadcast, "publish", lambda group, message: sent.append(message))
    players = [player.arrive() for player in seated(world, preset)]
    Table.objects.update(is_watched=True)
    for _ in range(3):
        world.wait_until(lambda: any(player.is_to_move for player in players))
        with reading(players[0].table_id, world.now) as live:
            honest = whole_frame(live, None)
            live.state = with_hidden_tiles_shuffled(live.state, None)
            assert whole_frame(live, None) == honest
        for player in players:
            player.play_turn()
    frames = [message["frame"] for message in sent if message["type"] == "table.watched"]
    draws = [event for frame in frames for event in json.loads(frame)["events"] if event["event"] == "draw"]
    assert draws
    assert not any(event.get("tile") for event in draws)
    assert not any(players[0].table.secret in frame for frame in frames)


@pytest.mark.parametrize(
    "lookup", ["secret__startswith", "state__icontains", "code", "hands__deal__icontains", "moves__move"]
)
def test_the_list_cannot_be_asked_about_a_hidden_column(db, lookup):
    assert at_the_desk(None).get(reverse(LIST), {lookup: "a"}).status_code == 400


def test_the_page_of_a_report_has_the_walkouts_and_the_flags_of_the_accused(staked):
    accused = staked[0].user
    staked[0].leave()
    note_matches(accused, staked[1].user, range(6), feeding(10, 10))
    page = at_the_desk().get(reverse("admin:accounts_report_change", args=[report(accused).pk])).text
    assert "Walked out" in page
    assert "Feeds the next seat" in page


def test_a_stake_bar_refunds_a_waiting_seat_and_leaves_free_tables_open(world):
    user = member_with(1000)
    world.play_now(user, tier="rookie")
    sanction(user, Kind.STAKE_BAR, reason="Chip dumping")
    assert (user.seats.count(), wallets.balance(user.pk)) == (0, 1000)
    with pytest.raises(Refused, match="Chip dumping"):
        world.play_now(user, tier="rookie")
    assert world.play_now(user).table.is_live


def test_a_stake_bar_lets_a_match_under_way_be_finished(staked):
    sanction(staked[0].user, Kind.STAKE_BAR)
    assert staked[0].seat.control == Control.PLAYER


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("kind", [Kind.SUSPENSION, Kind.BAN])
async def test_a_suspension_or_a_ban_gives_up_the_seat_and_closes_the_open_socket(staked, open_socket, kind):  # noqa: F811
    player = staked[0]
    socket = await open_socket(player.user, player.table_id)
    await socket.next("state")
    await sync_to_async(sanction)(player.user, kind)
    assert await socket.next("no such frame") == Close.NO_SEAT
    assert (await Seat.objects.aget(user=player.user)).has_left
    again = await open_socket(player.user, player.table_id)
    assert await again.next("state") == Close.NO_SEAT
