"""Going through a finished match's record, turn by turn, for what each seat chose to do."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from rules_engine import Deal, Move, Rules, State, apply, begin_hand, new_match, parse_move
from rules_engine.moves import SEATS, Discard, Draw, Take
from tables.fairplay import racks
from tables.fairplay.conduct import Chance, Choice, Moment, Play


class _Played(NamedTuple):
    at: Moment
    move: Move
    before: State
    after: State


@dataclass
class _Notes:
    """One seat's play so far. The last two fields are for the hand in play."""

    choices: list[Choice] = field(default_factory=list)
    chances: list[Chance] = field(default_factory=list)
    wasted: list[Moment] = field(default_factory=list)
    turns: int = 0
    could_finish_at: Moment | None = None
    put_off_opening: bool = False


def study(record: Mapping[str, Any], not_own: Container[Moment]) -> list[Play]:
    """Each seat's play. A turn with a move in `not_own`, made by the clock or a bot, counts for nothing."""
    notes = [_Notes() for _seat in SEATS]
    state = new_match(Rules.from_dict(record["rules"]))
    for hand in record["hands"]:
        played = list(_replay(begin_hand(state, Deal.from_dict(hand)).state, hand["moves"]))
        for seat, moves in groupby(played, key=lambda each: each.move.seat):
            turn = list(moves)
            if not any(each.at in not_own for each in turn):
                _note_turn(notes[seat], turn)
        state = played[-1].after
        for seat_notes in notes:
            if seat_notes.could_finish_at is not None and state.result is not None:
                seat_notes.chances.append(Chance(seat_notes.could_finish_at, state.result.finisher))
            seat_notes.could_finish_at, seat_notes.put_off_opening = None, False
    return [Play(tuple(each.choices), tuple(each.chances), tuple(each.wasted), each.turns) for each in notes]


def _replay(state: State, moves: list[object]) -> Iterator[_Played]:
    for number, move in enumerate(map(parse_move, moves)):
        before, state = state, apply(state, move).state
        yield _Played(Moment(state.hand_number, number), move, before, state)


def _note_turn(notes: _Notes, turn: list[_Played]) -> None:
    last = turn[-1]
    if last.after.result and last.after.result.finish:
        notes.could_finish_at = notes.could_finish_at or last.at
    elif isinstance(last.move, Discard):
        could_open = _note_finish(notes, turn)
        _note_discard(notes, last, last.move, could_open)


def _note_finish(notes: _Notes, turn: list[_Played]) -> bool:
    """Note a finish that the turn passed up, and say whether the seat could have been open after it."""
    last = turn[-1]
    pick = next((each for each in reversed(turn) if isinstance(each.move, Draw | Take)), None)
    finish, could_open = racks.plain_turn(pick.after if pick else turn[0].before)
    at = last.at
    if finish is None and pick and isinstance(pick.move, Draw):
        finish, at = racks.finish_by_taking(pick.before), pick.at
    if finish and (finish.with_okey or not racks.waits_for_okey_finish(last.after, last.move.seat)):
        notes.could_finish_at = notes.could_finish_at or at
    return could_open


def _note_discard(notes: _Notes, played: _Played, move: Discard, could_open: bool) -> None:
    state = played.before
    in_melds = racks.melded(state, state.hand.rack)
    # Putting off an opening for one turn is tactics.
    puts_off = could_open and state.hand.opened[move.seat] is None
    is_wasted = (puts_off and notes.put_off_opening) or racks.harms_own_rack(state, move.tile, in_melds)
    notes.put_off_opening = puts_off
    if is_wasted:
        notes.wasted.append(played.at)
    if is_wasted or in_melds or state.hand.melds:
        notes.turns += 1
    like = racks.like_tiles(state, move.tile, in_melds)
    if played.after.turn is not None and len(like) > 1:
        needed = racks.needed_by_next_seat(state, like)
        if needed and needed != like:
            notes.choices.append(Choice(played.at, move.tile, len(like), len(needed), move.tile in needed))
