"""Finished matches, written into the database from records."""

from rules_engine import dump_state, replay
from tables.models import Control, Hand, LoggedMove, Mover, Seat, Status, Table
from tests.economy.books import NOW
from tests.rules_engine.positions import COMPLETE, start


def passing_up(hands=1):
    """A record in which each hand's starter passes up a finish, and the next seat makes one."""
    first = start("classic", f"{COMPLETE} Y1", "Y1 Y2 Y3 B1 B2 B3 K4 K5 K6 R10 R11 R12 R13 R4").hand
    racks, moves = list(map(list, first.racks)), [("discard", "Y1"), ("draw", None), ("finish", "R4")]
    stock = list(first.stock)
    # The finisher draws the Y4 that it needs, from wherever the deal put it.
    source = next(tiles for tiles in (stock, *racks[2:]) if "Y4" in tiles)
    source[source.index("Y4")], stock[0] = stock[0], "Y4"
    return {
        "format": 1,
        "rules": {"preset": "classic", "hands": hands},
        "hands": [
            {
                "indicator": "Y7",
                "racks": [racks[(seat - hand) % 4] for seat in range(4)],
                "stock": stock,
                "moves": [
                    {"seat": (hand + bool(number)) % 4, "move": name, "tile": tile}
                    for number, (name, tile) in enumerate(moves)
                ],
                "totals": [
                    20 - 2 * sum((won + 1) % 4 != seat for won in range(hand + 1)) for seat in range(4)
                ],
            }
            for hand in range(hands)
        ],
    }


def finished(users, kind="private", hands=1, status=Status.FINISHED):
    record = passing_up(hands)
    table = Table.objects.create(
        kind=kind,
        status=status,
        preset="classic",
        rules=record["rules"],
        state=dump_state(replay(record)),
        created_at=NOW,
        ended_at=NOW,
    )
    for number, user in enumerate([*users, None, None, None][:4]):
        fields = {"name": user.username} if user else {"name": "Ayşe", "control": Control.BOT}
        Seat.objects.create(table=table, number=number, user=user, place=number + 1, **fields)
    for number, hand in enumerate(record["hands"]):
        deal = {key: hand[key] for key in ("indicator", "racks", "stock")}
        Hand.objects.create(table=table, number=number, deal=deal, result={"totals": hand["totals"]})
        for move in hand["moves"]:
            LoggedMove.objects.create(
                table=table,
                hand=number,
                seat=move["seat"],
                move=move,
                mover=Mover.PLAYER,
                version=0,
                played_at=NOW,
            )
    return table
