"""A state as compact JSON, for a server to keep between moves. It holds every hidden tile."""

from collections.abc import Mapping
from typing import Any, cast

from .errors import gettext_noop, quote
from .fields import Json, malformed
from .match import Phase, State
from .melds import End, Kind, Meld
from .rack import Finish
from .rules import Rules
from .scoring import Doubling, Ending, Line, Lines, Reason, Result
from .state import Debt, Hand, Opening, Turn
from .tiles import Tiles, okey_for

# Format 2 only adds to the ends of format 1's rows, so one reader serves both.
STATE_FORMAT = 2


def dump_state(state: State) -> Json:
    return {
        "format": STATE_FORMAT,
        "rules": state.rules.to_dict(),
        "phase": state.phase.value,
        "totals": list(state.totals),
        "bowl": state.bowl,
        "hand": state.latest and _dump_hand(state.latest),
        "lines": _dump_lines(state.lines),
        "result": state.result and _dump_result(state.result),
    }


def load_state(data: Mapping[str, Any]) -> State:
    """Read what `dump_state` wrote. Only the format number is checked, so this is not for players' input."""
    if data.get("format") not in (1, STATE_FORMAT):
        raise malformed(
            gettext_noop("This version cannot read a stored match of format %(format)s."),
            format=quote(data.get("format")),
        )
    return State(
        Rules.from_dict(data["rules"]),
        Phase(data["phase"]),
        tuple(data["totals"]),
        data["bowl"],
        data["hand"] and _load_hand(data["hand"]),
        _load_lines(data["lines"]),
        data["result"] and _load_result(data["result"]),
    )


def _tiles(text: str) -> Tiles:
    return cast(Tiles, tuple(text.split()))


def _dump_melds(melds: tuple[Meld, ...]) -> list[Any]:
    """Faces are written only where they differ from the tiles."""
    return [
        [
            meld.kind.value,
            meld.seat,
            " ".join(meld.tiles),
            "" if meld.faces == meld.tiles else " ".join(meld.faces),
            *map(list, meld.added_okeys),
        ]
        for meld in melds
    ]


def _load_melds(rows: list[Any]) -> tuple[Meld, ...]:
    return tuple(
        Meld(Kind(kind), _tiles(tiles), _tiles(faces or tiles), seat, tuple(map(tuple, added)))
        for kind, seat, tiles, faces, *added in rows
    )


def _dump_line(line: Line) -> list[Any]:
    return [line.reason.value, line.base, *map(str, line.doubled)]


def _load_line(row: list[Any]) -> Line:
    reason, base, *doubled = row
    return Line(Reason(reason), base, tuple(map(Doubling, doubled)))


def _dump_lines(lines: tuple[Lines, ...]) -> list[Any]:
    return [list(map(_dump_line, own)) for own in lines]


def _load_lines(rows: list[Any]) -> tuple[Lines, ...]:
    return tuple(tuple(map(_load_line, own)) for own in rows)


def _dump_turn(turn: Turn) -> list[Any]:
    debt = turn.debt
    owing = debt and [
        debt.tile,
        " ".join(debt.rack),
        _dump_melds(debt.melds),
        debt.opening and list(debt.opening),
    ]
    row = [turn.seat, turn.drawn, turn.picked, owing, turn.has_put_back, turn.has_opened]
    added = [[meld, end.value] for meld, end in turn.added]
    due = [[seat, _dump_line(line)] for seat, line in turn.due]
    return [*row, added, due] if added or due else row


def _load_turn(row: list[Any]) -> Turn:
    seat, drawn, picked, debt, has_put_back, has_opened, *more = row
    added, due = more or ((), ())
    if debt:
        tile, rack, melds, opening = debt
        debt = Debt(tile, _tiles(rack), _load_melds(melds), opening and Opening(*opening))
    added = tuple((meld, End(end)) for meld, end in added)
    due = tuple((scorer, _load_line(line)) for scorer, line in due)
    return Turn(seat, drawn, picked, debt, has_put_back, has_opened, added, due)


def _dump_hand(hand: Hand) -> Json:
    return {
        "number": hand.number,
        "indicator": hand.indicator,
        "racks": list(map(" ".join, hand.racks)),
        "stock": " ".join(hand.stock),
        "turn": _dump_turn(hand.turn),
        "piles": list(map(" ".join, hand.piles)),
        "taken": list(map(" ".join, hand.taken)),
        "melds": _dump_melds(hand.melds),
        "opened": [opening and list(opening) for opening in hand.opened],
        "shown": hand.shown,
        "discards": hand.discards,
    }


def _load_hand(data: Json) -> Hand:
    return Hand(
        number=data["number"],
        indicator=data["indicator"],
        okey=okey_for(data["indicator"]),
        racks=tuple(map(_tiles, data["racks"])),
        stock=_tiles(data["stock"]),
        turn=_load_turn(data["turn"]),
        piles=tuple(map(_tiles, data["piles"])),
        taken=tuple(map(_tiles, data["taken"])),
        melds=_load_melds(data["melds"]),
        opened=tuple(opening and Opening(*opening) for opening in data["opened"]),
        shown=data["shown"],
        discards=data["discards"],
    )


def _dump_result(result: Result) -> Json:
    finish = result.finish
    return {
        "hand": result.hand,
        "indicator": result.indicator,
        "ending": result.ending.value,
        "finisher": result.finisher,
        "finish": finish and finish._asdict() | {"melds": _dump_melds(finish.melds)},
        "racks": [None if rack is None else " ".join(rack) for rack in result.racks],
        "lines": _dump_lines(result.lines),
        "totals": list(result.totals),
        "bowl": result.bowl,
    }


def _load_result(data: Json) -> Result:
    finish = data["finish"]
    return Result(
        hand=data["hand"],
        indicator=data["indicator"],
        ending=Ending(data["ending"]),
        finisher=data["finisher"],
        finish=finish and Finish(**finish | {"melds": _load_melds(finish["melds"])}),
        racks=tuple(None if rack is None else _tiles(rack) for rack in data["racks"]),
        lines=_load_lines(data["lines"]),
        totals=tuple(data["totals"]),
        bowl=data["bowl"],
    )
