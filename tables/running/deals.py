"""The one place where a running table is dealt."""

from tables.models import Clock, Control, Seat
from tables.models.talk import Hush
from tables.play.gathering import Gathering
from tables.running.evenings import new_evening
from tables.seats import bot_names, occupants, starting
from tables.store import rows
from tables.store.live import LiveTable
from tables.timing import timing

_BLOCKED = "is_block AND seat_id IN (SELECT id FROM tables_seat WHERE table_id = %s)"


def can_deal(live: LiveTable) -> bool:
    """Whether the salts are in, or have had their time."""
    table = live.table
    is_late = table.clock == Clock.DEAL and (table.clock_ends_at or live.now) <= live.now
    return is_late or all(seat.salt for seat in live.people)


def call(live: LiveTable) -> None:
    """Deal, or give whoever has just sat the time to send a salt. Nobody else is seated meanwhile."""
    if not can_deal(live):
        if live.table.clock != Clock.DEAL:
            live.set_clock(Clock.DEAL, timing().salt)
        return
    _fill(live)
    users = {seat.user_id for seat in live.people}
    joined = {each for seat in live.people if seat.joined in users for each in (seat.user_id, seat.joined)}
    for seat in live.people:
        seat.counts = seat.user_id not in joined
        seat.partner = seat.partner if seat.partner in users else None
    live.table.gathering = None
    starting.start(live)


def _fill(live: LiveTable) -> None:
    """The last hand's bots play on as people would, but for one whom a player has blocked."""
    gathering = Gathering.of(live.table)
    bots = {each.number: each for each in gathering.kept if each.user is None}
    if live.free_numbers and bots and (blocks := rows.where(Hush, _BLOCKED, gathering.previous)):
        blocked = {block.seat.evening for block in blocks}
        bots = {number: bot for number, bot in bots.items() if bot.evening not in blocked}
    for number in sorted(live.free_numbers, key=lambda number: number not in bots):
        if bot := bots.get(number):
            seat = Seat(table=live.table, number=number, control=Control.BOT, name=bot.name, face=bot.face)
            seat.evening, seat.tally = bot.evening, bot.tally
        else:
            seat = bot_names.new_bot(live.table, number, live.seats)
            seat.evening = new_evening()
        occupants.occupy(live, seat)
