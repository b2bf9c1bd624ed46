"""Matches played in advance, so that a test starts on a site in full swing and not on a thousand first deals.

Tables that follow the same script share a secret, which only a throw-away site could allow.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import connection

from rules_engine import (
    Rules,
    State,
    apply,
    begin_hand,
    deal_hand,
    dump_state,
    new_match,
    parse_move,
    play_match,
)
from tables import kinds
from tables.models import Hand, LoggedMove, Mover, Status, Table


@dataclass(frozen=True, slots=True)
class Script:
    """`states[n]` is the game as move `n` finds it. `source` is a closed table that holds the moves."""

    source: Table
    record: dict[str, Any]
    states: list[State]
    endings: tuple[State, ...]

    def place(self, stage: str, share: float) -> int:
        """The move that lies this share of the way through the stage."""
        if stage == "mixed":
            return int(share * len(self.states))
        if stage == "end":
            return len(self.states) - 1
        hand = 0 if stage == "first" else len(self.endings) - 1
        places = [place for place, state in enumerate(self.states) if state.hand_number == hand]
        return places[int(share * len(places) / 2)]

    def moves_from(self, place: int) -> list[dict[str, object]]:
        return [move for hand in self.record["hands"] for move in hand["moves"]][place:]

    def start(self, place: int, now: datetime, **terms: object) -> Table:
        """A table with no seats yet, at which `place` moves have been played."""
        state = self.states[place]
        table = Table.objects.create(
            status=Status.PLAYING,
            preset=self.source.preset,
            rules=self.source.rules,
            secret=self.record["deal"]["secret"],
            state=dump_state(state),
            version=place,
            game_version=place,
            created_at=now,
            started_at=now,
            **terms,
        )
        Hand.objects.bulk_create(self._hands(table, state.hand_number))
        _copy_moves(self.source, table, place)
        return table

    def _hands(self, table: Table, in_play: int) -> Iterator[Hand]:
        for number, hand in enumerate(self.record["hands"][: in_play + 1]):
            result = self.endings[number].result if number < in_play else None
            deal = {key: hand[key] for key in ("indicator", "racks", "stock")}
            yield Hand(table=table, number=number, deal=deal, result=result and result.to_dict())


def write_script(preset: str, seed: str, now: datetime, **options: int) -> Script:
    rules = Rules.from_dict({"preset": preset, **options})
    record, endings = play_match(rules, ["medium"] * 4, seed)
    source = Table.objects.create(
        kind=kinds.COMPUTER.name, status=Status.CLOSED, preset=preset, rules=rules.to_dict(), created_at=now
    )
    states: list[State] = []
    logged = []
    state, secret = new_match(rules), bytes.fromhex(record["deal"]["secret"])
    for number, hand in enumerate(record["hands"]):
        state = begin_hand(state, deal_hand(rules, secret, record["deal"]["salts"], number)).state
        for move in hand["moves"]:
            states.append(state)
            state = apply(state, parse_move(move)).state
            logged.append(
                LoggedMove(
                    table=source,
                    hand=number,
                    seat=move["seat"],
                    move=move,
                    mover=Mover.PLAYER,
                    request_id=f"earlier-{len(states)}",
                    version=len(states),
                    played_at=now,
                )
            )
    LoggedMove.objects.bulk_create(logged)
    return Script(source, record, states, endings)


def _copy_moves(source: Table, table: Table, count: int) -> None:
    """In SQL, as a thousand tables have a quarter of a million moves behind them."""
    quote, meta = connection.ops.quote_name, LoggedMove._meta
    kept = [field.column for field in meta.fields if field.name not in ("id", "table")]
    columns, moves = ", ".join(quote(str(column)) for column in kept), quote(meta.db_table)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {moves} (table_id, {columns}) SELECT %s, {columns} FROM {moves} "
            "WHERE table_id = %s AND version <= %s ORDER BY id",
            [table.pk, source.pk, count],
        )
