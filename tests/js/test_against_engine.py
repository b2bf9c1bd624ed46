"""The browser's group reader and shuffle give the engine's answers."""

import json
import random
import subprocess
from itertools import combinations, permutations, product
from pathlib import Path

import pytest

from rules_engine import PRESETS, IllegalMove, Rack, Rules, arrange, begin_hand, deal_hand, new_match, view
from rules_engine.melds import Kind, read_meld

pytestmark = pytest.mark.slow

STATIC = Path(__file__).parents[2] / "static"
OKEY = "Y12"
NEIGHBOURS = ["R1", "R2", "R11", "R12", "R13", "Y10", "Y11", "Y13", "B12", "K12", "F", OKEY]


def in_javascript(module, function, calls):
    script = f"""
        import {{ {function} }} from {json.dumps((STATIC / module).as_uri())};
        import {{ json }} from "node:stream/consumers";
        const calls = await json(process.stdin);
        console.log(JSON.stringify(await Promise.all(calls.map((call) => {function}(...call)))));
    """
    command = ["node", "--input-type=module", "--eval", script]
    done = subprocess.run(command, input=json.dumps(calls), stdout=subprocess.PIPE, text=True, check=True)
    return json.loads(done.stdout)


def read_in_javascript(groups, okey=OKEY, wrap=False):
    return in_javascript("table/rack/reader.js", "readGroup", [[group, okey, wrap] for group in groups])


def engine_melds(tiles, twin=None):
    """Each meld that the engine would accept these tiles as, in this order."""
    for kind in Kind:
        try:
            yield read_meld(kind, tuple(tiles), OKEY, twin=twin)
        except IllegalMove:
            continue


@pytest.fixture(scope="module")
def groups():
    """Every group of up to four neighbouring tiles, and longer runs with one or two tiles changed."""
    found = [list(group) for size in range(1, 5) for group in product(NEIGHBOURS, repeat=size)]
    chance = random.Random(7)
    for _ in range(2000):
        low, colour = chance.randint(1, 9), chance.choice("RY")
        run = [f"{colour}{number}" for number in range(low, chance.randint(low + 4, 13) + 1)]
        for _ in range(chance.randint(0, 2)):
            run[chance.randrange(len(run))] = chance.choice([OKEY, OKEY, "F", "R1"])
        found.append(run[:: chance.choice([1, -1])])
    return [group for group in found if max(map(group.count, group)) <= 2]


def test_the_reader_finds_a_meld_exactly_where_the_engine_accepts_one(groups):
    kinds = set()
    for group, reading in zip(groups, read_in_javascript(groups), strict=True):
        accepted = [
            {"kind": meld.kind.value, "tiles": list(meld.tiles), "points": meld.points}
            for meld in list(engine_melds(group)) or engine_melds(group[::-1])
        ]
        best = max((meld["points"] for meld in accepted), default=None)
        assert reading in ([meld for meld in accepted if meld["points"] == best] or [None]), group
        kinds.add(reading and reading["kind"])
    assert kinds == {"run", "set", "pair", None}


def test_a_meld_lights_up_for_exactly_the_tiles_that_it_takes(groups):
    cases = list(product((meld for group in groups for meld in engine_melds(group)), NEIGHBOURS))
    calls = [[meld.to_dict(OKEY), tile, OKEY] for meld, tile in cases]
    answers = in_javascript("table/rack/reader.js", "fitsMeld", calls)
    for (meld, tile), fits in zip(cases, answers, strict=True):
        vacancies = [wanted for wanted, _ in meld.vacancies(OKEY)]
        adds = bool(vacancies) if tile == OKEY else tile in vacancies
        assert fits == (adds or (tile,) in meld.ransoms(OKEY)), (meld, tile)


def test_the_reader_pairs_the_twin_exactly_where_the_engine_does():
    pairs = list(product(NEIGHBOURS, repeat=2))
    readings = in_javascript(
        "table/rack/reader.js", "readGroup", [[pair, OKEY, False, "Y11"] for pair in pairs]
    )
    for pair, reading in zip(pairs, readings, strict=True):
        assert [meld.points for meld in engine_melds(pair, "Y11")] == ([reading["points"]] if reading else [])
    assert readings[pairs.index(("R1", "Y11"))]


def test_with_wrap_the_reader_accepts_the_runs_that_finish_a_closed_rack():
    others = "B3 B4 B5 B6 B7 B8 K4 K5 K6 K7 K8 Y4"
    for trio in [*combinations(["R11", "R12", "R13", "R1", "R2", OKEY], 3)][::2]:
        finishes = Rack.parse(f"{' '.join(trio)} {others}", indicator="Y11").finish(wrap=True) is not None
        assert any(read_in_javascript(list(permutations(trio)), wrap=True)) == finishes, trio


def test_the_reader_counts_a_sorted_rack_as_the_solver_does():
    rules = Rules.from_dict({"preset": "101"})
    calls, owners, expected = [], [], []
    for seed in range(60):
        deal = deal_hand(rules, bytes([seed]) * 32, [""] * 4, 0)
        seen = view(begin_hand(new_match(rules), deal).state, 1)
        expected.append(Rack.parse(" ".join(seen.rack), indicator=deal.indicator).best_melds().points)
        for group in arrange(seen, "runs").groups:
            calls.append([group, seen.okey, False])
            owners.append(seed)
    counted = [0] * len(expected)
    for seed, reading in zip(owners, in_javascript("table/rack/reader.js", "readGroup", calls), strict=True):
        counted[seed] += reading["points"]
    assert counted == expected


def test_the_browser_deals_every_game_as_the_engine_does():
    secret, salts = bytes(range(32)), ["c0ffee", "", "0", ""]
    games = [Rules.from_dict({"preset": preset}) for preset in PRESETS]
    cases = list(product(games, range(5)))
    calls = [[secret.hex(), salts, hand, rules.game.rack_size] for rules, hand in cases]
    expected = [deal_hand(rules, secret, salts, hand).to_dict() for rules, hand in cases]
    assert in_javascript("fair/shuffle.js", "deal", calls) == expected
