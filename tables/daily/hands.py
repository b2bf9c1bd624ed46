"""One hand of a day's deal: its rules, the bots' answers, its score, and what its end must keep hidden."""

from collections.abc import Sequence
from dataclasses import replace

from rules_engine import Result, Rules, State, choose_move, deal_hand, view
from rules_engine.fields import Json
from rules_engine.moves import SEATS
from rules_engine.scoring import Line, Lines, Reason
from rules_engine.solo import PLAYER, SoloTable
from tables.learn import solo
from tables.models.daily import DailyDeal

PRESETS = ("101", "classic")
BOTS = "medium"
_ON_THE_RACK = (Reason.RACK, Reason.OKEY_HELD)


def table_after(deal: DailyDeal, moves: Sequence[Json] = (), table_id: str = "") -> SoloTable:
    rules = Rules.from_dict({"preset": deal.preset, "hands": 1})
    tiles = deal_hand(rules, bytes.fromhex(deal.secret), [""] * len(SEATS), 0)
    terms = {"id": table_id, "kind": "daily", "commitment": deal.commitment}
    table = SoloTable(rules, lambda _hand: tiles, solo.names(), **terms)
    table.restore([moves])
    table.version = len(moves)
    return table


def let_bots_answer(deal: DailyDeal, table: SoloTable) -> list[Json]:
    """Play until it is the player's turn or the hand is over, and return each move's frame."""
    frames = []
    while (seat := table.state.turn) is not None and seat != PLAYER:
        # The seed follows the turn alone, so nothing that a player does within a turn draws a new one.
        seed = deal.bot_seed + table.state.hand.discards
        frames.append(table.play(choose_move(view(table.state, seat), BOTS, seed)))
    return frames


def score_of(state: State) -> int:
    """The player's lead over the bots' mean, in thirds of a point."""
    lead = len(SEATS) * state.totals[PLAYER] - sum(state.totals)
    return -lead if state.rules.game.lowest_wins else lead


def record_of(deal: DailyDeal, moves: Sequence[Json], name: str, *, is_bot: bool) -> Json:
    """With the secret, so only for a day that is over."""
    record = table_after(deal, moves).record(bytes.fromhex(deal.secret))
    record["players"][PLAYER] = {"name": name, "bot": is_bot}
    return record | {"day": deal.day.isoformat()}


def face_down(result: Result, *, is_open: bool) -> Result:
    """The end of a hand without the bots' racks, which a live table turns over.

    An open game's melds have lain on the table. An okey left on a rack is added into that rack's line.
    """
    finish = result.finish
    if finish and result.finisher != PLAYER and not is_open:
        finish = finish._replace(melds=())
    return replace(
        result,
        finish=finish,
        racks=tuple(rack if seat == PLAYER else None for seat, rack in enumerate(result.racks)),
        lines=tuple(lines if seat == PLAYER else _summed(lines) for seat, lines in enumerate(result.lines)),
    )


def _summed(lines: Lines) -> Lines:
    held = [line.points for line in lines if line.reason in _ON_THE_RACK]
    others = tuple(line for line in lines if line.reason not in _ON_THE_RACK)
    return (*others, Line(Reason.RACK, sum(held))) if held else others
