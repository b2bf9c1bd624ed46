"""The job: study finished matches, and flag the pairs against whom the evidence has mounted up.

Every step can be repeated, and a match leaves the queue last, so a worker may die anywhere. No transaction
is open while the solver runs.
"""

import logging
from datetime import datetime, timedelta
from itertools import combinations

from pydantic import TypeAdapter

from accounts.models import Friendship
from tables.fairplay import notes
from tables.fairplay.findings import Finding, Sign
from tables.fairplay.signs import Pair, examine
from tables.models import Table
from tables.models.fairplay import Flag, Unstudied

logger = logging.getLogger(__name__)

BATCH = 5
RETRY = timedelta(hours=1)
FINDING = TypeAdapter(Finding)


def study_batch(now: datetime) -> bool:
    """Study the matches that have waited longest. True if more may be waiting."""
    due = Unstudied.objects.filter(due_at__lte=now)
    batch = list(due.order_by("due_at").values_list("table", flat=True)[:BATCH])
    for table_id in batch:
        # Putting it off claims it from other workers, and is the retry if this one fails.
        if due.filter(table=table_id).update(due_at=now + RETRY):
            try:
                _study(Table.objects.get(pk=table_id), now)
            except Exception:
                logger.exception("The match at table %s could not be studied, and will be again.", table_id)
            else:
                Unstudied.objects.filter(table=table_id).delete()
    notes.forget_old(now)
    return len(batch) == BATCH


def _study(table: Table, now: datetime) -> None:
    players = notes.keep(notes.conduct_at(table))
    # Every hand is noted. Going through the notes is dear, so one in five, by lot, brings that about.
    if int(table.secret, 16) % table.policy.to_a_match == 0:
        examine_players(players, now)


def examine_players(players: list[int], now: datetime) -> None:
    """Test every pair among those who have just shared a table."""
    if len(players) < 2:
        return
    histories = {player: notes.history_of(player, now) for player in players}
    friendships = Friendship.objects.filter(sender__in=players, recipient__in=players).exclude(
        accepted_at=None
    )
    friends = {frozenset(pair) for pair in friendships.values_list("sender", "recipient")}
    known = list(Flag.objects.filter(giver__in=players, taker__in=players).defer("finding").order_by("pk"))
    for one, other in combinations(players, 2):
        both = frozenset((one, other))
        flags = [flag for flag in known if {flag.giver_id, flag.taker_id} == both]
        pair = Pair(one, other, histories[one], histories[other], both in friends)
        for finding in examine(pair, _dismissals(flags)):
            _raise(finding, flags, now)


def _givers(flag: Flag) -> tuple[int, ...]:
    """Sitting together has no direction, so one flag speaks for both players."""
    return (flag.giver_id, flag.taker_id) if flag.sign == Sign.TOGETHER else (flag.giver_id,)


def _dismissals(flags: list[Flag]) -> dict[tuple[Sign, int], datetime]:
    return {
        (Sign(flag.sign), giver): flag.judged_at
        for flag in flags
        if flag.status == Flag.Status.DISMISSED and flag.judged_at is not None
        for giver in _givers(flag)
    }


def _raise(finding: Finding, flags: list[Flag], now: datetime) -> None:
    """Raise a flag, or bring an open one up to date. A judged flag keeps the evidence it was judged on."""
    evidence = {"finding": FINDING.dump_python(finding, mode="json"), "matches": len(finding.exhibits)}
    for flag in flags:
        if (
            flag.sign == finding.sign
            and finding.giver in _givers(flag)
            and flag.status != Flag.Status.DISMISSED
        ):
            standing = Flag.objects.filter(giver=finding.giver, taker=finding.taker, sign=finding.sign)
            standing.filter(status=Flag.Status.OPEN).update(**evidence)
            return
    flag = Flag(sign=finding.sign, giver_id=finding.giver, taker_id=finding.taker, raised_at=now, **evidence)
    Flag.objects.bulk_create([flag], ignore_conflicts=True)
    flags.append(flag)
