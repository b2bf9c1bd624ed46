"""Whether a taken tile has a use, against a search that simply tries every legal move."""

from collections import Counter
from contextlib import suppress
from itertools import combinations, product
from random import Random

import pytest

from rules_engine import PRESETS, IllegalMove, Rules, apply
from rules_engine.laying import position_of
from rules_engine.melds import End, Kind, read_meld, tiles_in
from rules_engine.moves import Add, Group, Lay, Swap
from rules_engine.state import Bar, Debt, Opening, Turn
from rules_engine.tiles import ALL_TILES, holds, without
from rules_engine.uses import find_use

from . import exhaustive
from .positions import OPENING, start

MELDS, PAIRS = Opening(False, 101), Opening(True, 5)
WHOLE_MELDS = [[f"{colour}{number}" for colour, number in meld] for meld in exhaustive.all_melds(False)]
FRESH = start("101")


def groups_in(rack, okey, twin=None):
    """Every run, set and pair that the rack can make, with okeys in every choice of places."""
    held = Counter(rack)
    found = {
        Group(Kind.PAIR, (one, other))
        for one, other in combinations(sorted(rack), 2)
        if one == other or okey in (one, other) or twin in (one, other)
    }
    for faces in WHOLE_MELDS:
        real = ["F" if face == okey else face for face in faces]
        if sum(tile not in held for tile in real) <= held[okey]:
            kind = Kind.RUN if faces[0][0] == faces[1][0] else Kind.SET
            for tiles in product(*([tile, okey] if held[okey] else [tile] for tile in real)):
                if Counter(tiles) <= held:
                    found.add(Group(kind, tiles if kind is Kind.RUN else tuple(sorted(tiles))))
    return sorted(found)


def lays_from(groups, held):
    for index, group in enumerate(groups):
        if (used := Counter(group.tiles)) <= held:
            yield (group,)
            yield from ((group, *more) for more in lays_from(groups[index:], held - used))


def table_moves(hand):
    """Every lay, add and swap that might be legal. Once a seat is open, melds may as well be laid singly."""
    groups = groups_in(hand.rack, hand.okey, hand.indicator)
    if hand.opened[0] is None:
        for is_pairs in (False, True):
            alike = [group for group in groups if (group.kind is Kind.PAIR) == is_pairs]
            yield from (Lay(0, lay) for lay in lays_from(alike, Counter(hand.rack)))
        return
    yield from (Lay(0, (group,)) for group in groups)
    for number, meld in enumerate(hand.melds):
        for tile in sorted(set(hand.rack)):
            yield from (Add(0, number, tile, end) for end in (End if tile == hand.okey else [None]))
        if hand.okey in meld.tiles:
            for size in (1, 2, 3):
                yield from (Swap(0, number, tiles) for tiles in combinations(sorted(set(hand.rack)), size))


def can_pay(state, visited):
    hand = state.hand
    if hand.turn.debt is None:
        return True
    added = tuple(sorted((hand.melds[number][:3], end) for number, end in hand.turn.added))
    key = (tuple(sorted(hand.rack)), tuple(sorted(meld[:3] for meld in hand.melds)), hand.opened, added)
    if key in visited:
        return False
    visited.add(key)
    for move in table_moves(hand):
        with suppress(IllegalMove):
            if can_pay(apply(state, move).state, visited):
                return True
    return False


def owing(rack, okey, melds, own, other):
    """Seat 0, which has just taken the last tile of this rack."""
    turn = Turn(0, drawn=True, picked=rack[-1], debt=Debt(rack[-1], (), (), None))
    hand = FRESH.hand._replace(okey=okey, melds=tuple(melds), opened=(own, other, None, None), turn=turn)
    return FRESH.with_hand(hand.with_rack(tuple(rack)))


def random_position(random):
    """Melds, the tiles that would free their okeys, and loose tiles, all from a few colours."""
    okey = random.choice(["Y8", "R4"])
    colours = random.sample("RYBK", random.choice([1, 2, 3]))
    pool = [tile for tile in ALL_TILES if tile in ("F", okey) or (tile[0] in colours and int(tile[1:]) < 10)]

    def some_group(with_okey):
        sample = random.sample(pool, min(len(pool), 9)) + [okey] * (with_okey and okey in pool)
        groups = [group for group in groups_in(sample, okey) if holds(tuple(pool), group.tiles)]
        groups = [group for group in groups if (okey in group.tiles) == with_okey and len(group.tiles) < 5]
        group = random.choice(groups) if groups else Group(Kind.RUN, ())
        pool[:] = without(pool, group.tiles)
        return group

    laid = [some_group(random.random() < 0.6) for _ in range(random.randrange(4))]
    melds = [read_meld(kind, tiles, okey, 1) for kind, tiles in laid if tiles]
    own = random.choice([None, None, None, MELDS, PAIRS])
    rack = [tile for _ in range(0 if own else random.randint(1, 2)) for tile in some_group(False).tiles]
    for ransom in (ransom for meld in melds for ransom in meld.ransoms(okey)):
        if random.random() < 0.7 and holds(tuple(pool), ransom):
            rack += ransom
            pool[:] = without(pool, ransom)
    rack += random.sample(pool, min(len(pool), random.randint(2, 3)))
    return owing(rack, okey, melds, own, random.choice([MELDS, MELDS, PAIRS]))


def plan_for(state):
    """The engine's plan, after playing it out to see that it is legal and pays the debt."""
    plan = find_use(position_of(state), state.hand.turn.picked)
    for move in plan or ():
        state = apply(state, move).state
    assert (plan is None) == (state.hand.turn.debt is not None)
    return plan


def under_house_rules(state, random):
    """A single tile of the rack becomes the twin, and some ends of runs have had tiles in this turn."""
    hand = state.hand
    singles = [tile for tile in hand.rack if hand.rack.count(tile) == 1 and tile not in ("F", hand.okey)]
    singles = [tile for tile in singles if tile not in tiles_in(hand.melds)]
    ends = product(range(len(hand.melds) if hand.opened[0] else 0), End)
    added = tuple(end for end in ends for _ in range(random.randrange(3)))
    hand = hand._replace(indicator=random.choice([*singles, "K13"]), turn=hand.turn._replace(added=added))
    return state._replace(rules=Rules("101", (("add_limit", True), ("twin_pair", True))), latest=hand)


@pytest.mark.slow
@pytest.mark.parametrize("house_rules", [False, True])
def test_a_use_is_found_exactly_when_some_legal_moves_put_the_tile_down(monkeypatch, house_rules):
    random = Random(0)
    answers = Counter()
    for _ in range(400):
        monkeypatch.setattr(
            type(PRESETS["101"]), "first_bar", Bar(random.randint(6, 30), random.randint(2, 4))
        )
        state = random_position(random)
        state = under_house_rules(state, random) if house_rules else state
        plan = plan_for(state)
        assert (plan is not None) == can_pay(state, set()), state.hand
        answers[len(plan or ())] += 1
    assert min(answers[length] for length in range(4)) >= 3, answers


def position(rack, melds="", own=None, other=MELDS):
    laid = [
        read_meld(Kind(kind), tuple(tiles), "Y8", 1)
        for kind, *tiles in map(str.split, filter(None, melds.split("/")))
    ]
    return owing(rack.split(), "Y8", laid, own, other)


@pytest.mark.parametrize(
    ("state", "moves"),
    [
        pytest.param(position("K1 B7 B8", "run B4 B5 B6", MELDS), "add add", id="an add after another add"),
        pytest.param(position("B7 B8", "run B4 B5 B6", MELDS), None, id="no tile would be kept"),
        pytest.param(
            position("K1 R2 B8", "run B4 B5 B6/run R1 Y8 R3", PAIRS),
            "swap add add",
            id="a freed okey bridges",
        ),
        pytest.param(position("K1 B7 B8 B9", "", PAIRS), None, id="no run after opening with pairs"),
        pytest.param(position("K1 B7 B7", "", MELDS), None, id="no pair before a pairs opening"),
        pytest.param(position("K1 B7 B7", "", MELDS, PAIRS), "lay", id="a pair after a pairs opening"),
        pytest.param(position(f"{OPENING} K1 B7", "run B4 B5 B6"), "lay add", id="open, then add"),
        pytest.param(position(f"{OPENING} B7", "run B4 B5 B6"), None, id="open and add, but keep nothing"),
        pytest.param(
            position(f"{OPENING} B5", "run B4 Y8 B6"), "lay swap", id="the freed okey is the tile kept"
        ),
        pytest.param(position(f"{OPENING} R10"), "lay", id="the opening leaves a tile out to keep it"),
        pytest.param(position(OPENING), None, id="the opening needs every tile"),
        pytest.param(
            position(f"{OPENING} K1 B5 R9", "run B4 Y8 B6"),
            "lay swap add add",
            id="a freed okey bridges to one's own run",
        ),
        pytest.param(position(f"{OPENING} K1 Y1 Y10", "run Y2 Y3 Y4"), None, id="no place"),
        pytest.param(
            position("R12 R13 B11 B12 B13 K11 K12 K13 K1 B5 R11", "run B4 Y8 B6"), "lay", id="in the opening"
        ),
        pytest.param(
            position("R12 R13 B11 B12 B13 K11 K12 K13 K1 B5", "run B4 Y8 B6"),
            None,
            id="a freed okey cannot help to open",
        ),
    ],
)
def test_each_way_of_using_a_tile_is_judged(state, moves):
    plan = plan_for(state)
    assert (plan and " ".join(move.name for move in plan)) == moves
    assert can_pay(state, set()) == (moves is not None)
