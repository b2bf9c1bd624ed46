"""What must hold once every match has been played out. It runs inside the throw-away site.

What each member is owed is worked out from the places alone, and then held against the books.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.db.models import Count, F, Q, Sum

from config.load.inspection import inspect
from economy.escrow import prize
from economy.models import Account, Entry, Transfer
from leagues.models import Result
from tables import kinds
from tables.careers.awards import nobody_won
from tables.models import (
    Career,
    Control,
    Damage,
    Dispatch,
    Mover,
    Rewards,
    Seat,
    Status,
    Table,
)
from tables.models.seat import SEATS
from tables.store.history import history_of
from tables.store.packed_form import Played
from tournaments.event.scorebook import Scorebook
from tournaments.models import Participant, Stage, Tournament
from tournaments.rules import prizes


def check(told: dict[str, Any]) -> dict[str, Any]:
    """The faults under the name of each check, and the counts of what was checked."""
    found = inspect(told["acknowledged"])
    played = [(table.pk, move) for table in Table.objects.all() for move in history_of(table).moves]
    faults = {
        "Every acknowledged move is stored once": [f"{found['lost']} are not"] if found["lost"] else [],
        "Every match ends": _unended(told["damaged"]),
        "Every record verifies": found["bad_records"],
        "Every stake, payout and prize moves once": _wrong_wallets(),
        "SP is awarded once": _wrong_points(),
        "The audit passes": found["audit_problems"],
        "Nobody loses a turn": _lost_turns(played),
        "Nobody loses a seat": _lost_seats(),
        "A company stays together": _parted(),
        "A damaged table is set aside": _not_set_aside(told["damaged"]),
    }
    counts = {
        "acknowledged moves": len(told["acknowledged"]),
        "moves by bots": sum(move.mover == Mover.BOT for _table, move in played),
        "matches finished": found["matches_finished"],
        "pots paid": Table.objects.filter(status=Status.FINISHED, stake__gt=0).count(),
        "running hands": Table.objects.filter(kind=kinds.RUNNING.name, status=Status.FINISHED).count(),
        "tournament prizes": Participant.objects.filter(prize__gt=0).count(),
    }
    return {"faults": {name: list(each) for name, each in faults.items()}, "counts": counts}


def _unended(damaged: str) -> Iterator[str]:
    seated = Table.objects.filter(seats__isnull=False).distinct()
    for table in seated.exclude(status=Status.FINISHED).exclude(pk=damaged):
        yield f"table {table.pk} is {table.status}"
    for event in Tournament.objects.exclude(stage=Stage.FINISHED):
        yield f"{event} is {event.stage}"
    for dispatch in Dispatch.objects.all():
        yield f"{dispatch} was never called"


def _wrong_wallets() -> Iterator[str]:
    welcome = Entry.objects.filter(transfer__kind=Transfer.Kind.WELCOME, account__user__isnull=False)
    owed = Counter(dict(welcome.values_list("account__user_id").annotate(Sum("amount"))))
    played = Table.objects.filter(stake__gt=0).exclude(status=Status.CLOSED)
    for table in played.prefetch_related("seats"):
        if nobody_won(table.seats.all()):
            continue
        winners = [seat for seat in table.seats.all() if seat.place == 1]
        for seat in table.seats.all():
            owed[seat.user_id] -= table.stake
        for seat in winners:
            owed[seat.user_id] += prize(SEATS * table.stake, len(winners), seat.fee_percent).chips
    for event in Tournament.objects.all():
        players = list(event.participants.all())
        won = prizes.split(event.fee * len(players), event.shares, Scorebook.of(event).standings())
        for player in players:
            owed[player.user_id] += won.get(player.entry_id, 0) - event.fee
    for user_id, balance in Account.objects.filter(user__isnull=False).values_list("user_id", "balance"):
        if balance != owed[user_id]:
            yield f"member {user_id} has {balance} chips, and should have {owed[user_id]}"


def _wrong_points() -> Iterator[str]:
    rewards = Rewards.current()
    earned: dict[int, tuple[int, int]] = {}
    rated = kinds.where(lambda kind: kind.is_rated)
    seats = Seat.objects.filter(table__kind__in=rated, table__status=Status.FINISHED, user__isnull=False)
    for seat in seats.prefetch_related("table__seats"):
        assert seat.user_id is not None
        matches, sp = earned.get(seat.user_id, (0, 0))
        gain = 0 if nobody_won(seat.table.seats.all()) else _sp_due(seat, rewards)
        earned[seat.user_id] = matches + 1, sp + gain
    counted = F("matches") + F("running_hands") - F("running_hands") / kinds.RUNNING.to_a_match
    books = {
        "career": Career.objects.values_list("user_id").annotate(played=Sum(counted), won=Sum("sp")),
        "league": Result.objects.values_list("user_id").annotate(Count("pk"), Sum("sp")),
    }
    for name, rows in books.items():
        shown = {user_id: (matches, sp) for user_id, matches, sp in rows}
        for user_id in sorted(earned.keys() | shown.keys()):
            has, due = shown.get(user_id, (0, 0)), earned.get(user_id, (0, 0))
            if has != due:
                yield f"the {name} of member {user_id} has (matches, SP) of {has}, and should have {due}"


def _sp_due(seat: Seat, rewards: Rewards) -> int:
    place, policy = seat.place or SEATS, seat.table.policy
    sharing = sum(each.place == place for each in seat.table.seats.all()) if policy.is_running else 1
    return sum(rewards.sp_for(place + step) // policy.to_a_match for step in range(sharing)) // sharing


def _parted() -> Iterator[str]:
    """Every client asks for the next hand at once, so those who have shared one share all that follow."""
    company: dict[int | None, set[int | None]] = {}
    hands = Table.objects.filter(kind=kinds.RUNNING.name, started_at__isnull=False).order_by("started_at")
    for table in hands.prefetch_related("seats"):
        people = {seat.user_id for seat in table.seats.all() if not seat.is_bot}
        for user_id in people:
            if missing := company.get(user_id, set()) - people:
                yield f"table {table.pk} dealt member {user_id} in without {missing}"
            company[user_id] = people


def _lost_turns(played: list[tuple[str, Played]]) -> Iterator[str]:
    """Every client moves within its time, so any move by the clock is one that the site cost somebody."""
    for table_id, move in played:
        if move.mover == Mover.CLOCK:
            yield f"the clock moved for seat {move.seat} at table {table_id}, at {move.played_at:%X} UTC"


def _lost_seats() -> Iterator[str]:
    for seat in Seat.objects.filter(Q(was_replaced=True) | Q(control=Control.LEFT)):
        since = f", away since {seat.absent_since:%X} UTC" if seat.absent_since else ""
        yield f"a bot took seat {seat.number} at table {seat.table_id}{since}"


def _not_set_aside(damaged: str) -> Iterator[str]:
    """Its refunds are checked with the wallets."""
    if not Damage.objects.filter(table=damaged, table__status=Status.CLOSED).exists():
        yield f"table {damaged} is not"
