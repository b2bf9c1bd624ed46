"""Hands set by hand, and moves in shorthand. The indicator is Y7, so Y8 is the okey."""

import json
from pathlib import Path
from random import Random

import pytest

from rules_engine import PRESETS, Deal, IllegalMove, Rules, apply, begin_hand, new_match, parse_move, view
from rules_engine.tiles import ALL_TILES, without

CASES = Path(__file__).parent.parent / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text())
# 108 points in three runs, and 14 tiles that are complete.
OPENING = "R11 R12 R13 B11 B12 B13 K11 K12 K13"
LAY_OPENING = "lay run R11 R12 R13 / run B11 B12 B13 / run K11 K12 K13"
COMPLETE = "R1 R2 R3 B5 B6 B7 K9 Y9 R9 B9 K10 K11 K12 K13"


def case(name):
    return json.loads((CASES / "records" / f"{name}.json").read_text())


def start(preset, *racks, stock="", **options):
    """The first hand. Each rack ends with the tiles given, after others that are never okeys."""
    rules = Rules.from_dict({"preset": preset, **options})
    given = [rack.split() for rack in (*racks, "", "", "", "")[:4]]
    pool = list(without(ALL_TILES, ["Y7", *stock.split(), *(tile for rack in given for tile in rack)]))
    Random(0).shuffle(pool)
    pool.sort(key=lambda tile: tile in ("Y8", "Y7"))
    for seat, rack in enumerate(given):
        while len(rack) < rules.game.rack_size + (seat == 0):
            rack.insert(0, pool.pop(0))
    deal = Deal.from_dict({"indicator": "Y7", "racks": given, "stock": stock.split() + pool})
    return begin_hand(new_match(rules), deal).state


def holding(state, rack):
    """The same state, but for the rack of the seat to move."""
    return state.with_hand(state.hand.with_rack(tuple(rack.split())))


def move(seat, text):
    """`discard R1`, `add 0 Y8 low`, `swap 1 R5 B5`, `lay run R1 R2 R3 / pair K4 K4`."""
    name, _, rest = text.partition(" ")
    words = rest.split()
    data = {"seat": seat, "move": name}
    if name == "lay":
        data["melds"] = [{"kind": kind, "tiles": tiles} for kind, *tiles in map(str.split, rest.split("/"))]
    elif name == "add":
        data |= dict(zip(("meld", "tile", "end"), (int(words[0]), *words[1:]), strict=False))
    elif name == "swap":
        data |= {"meld": int(words[0]), "tiles": words[1:]}
    elif words:
        data["tile"] = words[0]
    return parse_move(data)


def play(state, *texts):
    for text in texts:
        state = apply(state, move(state.turn, text)).state
    return state


def pass_turns(state, count):
    """Each seat draws and throws what it drew."""
    for _ in range(count):
        state = play(state, "draw")
        state = play(state, f"discard {state.hand.rack[-1]}")
    return state


def refusal(state, text):
    with pytest.raises(IllegalMove) as caught:
        play(state, text)
    return caught.value


def seen(state):
    return view(state, state.turn).to_dict()


def table(state):
    return [str(meld) for meld in state.hand.melds]


def all_house_rules(preset):
    """Every house rule of a game, switched on. A big opening is as easy as it can be."""
    options = PRESETS[preset].options.items()
    return {name: option.default is False or option.low for name, option in options if option.is_house_rule}
