"""Finished matches written straight into the database."""

from django.db import transaction

from tables.careers.awards import award_match
from tables.models import Control, Hand, Seat, Status, Table
from tests.economy.books import NOW

# Y8 is the okey. Only the racks' sizes and their okeys matter to a career.
DEAL = {"indicator": "Y7", "racks": [["Y8"] * 2 + ["R1"] * 13, ["F"] * 14, ["R2"] * 14, ["R3"] * 14]}


def finish(seat=None, *kinds):
    return {"finisher": seat} | {kind: kind in kinds for kind in ("with_okey", "is_pairs", "in_one_go")}


def ended(players, places=(1, 2, 3, 4), *, preset="classic", kind="public", hands=None, seats=None):
    """A table whose match is over and not yet counted. Bots fill the seats after `players`."""
    table = Table.objects.create(
        kind=kind,
        preset=preset,
        rules={"preset": preset},
        status=Status.FINISHED,
        created_at=NOW,
        ended_at=NOW,
    )
    for number, (user, place) in enumerate(zip([*players, None, None, None], places, strict=False)):
        fields = {"name": user.username} if user else {"name": "Ayşe", "control": Control.BOT}
        fields |= (seats or {}).get(number, {})
        Seat.objects.create(table=table, number=number, user=user, place=place, **fields)
    for number, result in enumerate(hands or [finish()]):
        Hand.objects.create(table=table, number=number, deal=DEAL, result=result)
    return table


@transaction.atomic
def count(table):
    seats = list(table.seats.all())
    award_match(table, seats, NOW)
    Seat.objects.bulk_update(seats, ["sp", "xp", "rating_change"])
    return seats


def played(*arguments, **options):
    return count(ended(*arguments, **options))
