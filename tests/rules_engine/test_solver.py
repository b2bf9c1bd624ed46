from collections import Counter
from random import Random

import pytest

from benchmarks.racks import dense_rack, random_rack, winning_rack
from rules_engine import Rack
from rules_engine.melds import tiles_in
from rules_engine.solver import most_tiles

from . import exhaustive

pytestmark = pytest.mark.parametrize("okeys", [0, 1, 2])


def check_arrangement(rack, melds, wrap=False):
    assert Counter(tiles_in(melds)) <= Counter(rack.tiles), rack
    assert all(exhaustive.is_meld(meld, rack.okey, wrap) for meld in melds), rack


def racks(okeys, sizes, count):
    random = Random(okeys)
    for _ in range(count):
        yield random_rack(random, random.choice(sizes), okeys)
        yield dense_rack(random, random.choice(sizes), okeys)


@pytest.mark.slow
def test_best_melds_has_the_most_points_that_any_arrangement_has(okeys):
    for rack in racks(okeys, [3, 6, 10, 14, 18, 22, 22], 60):
        melds, points = rack.best_melds()
        assert points == exhaustive.most_points(*rack), rack
        assert points == sum(meld.points for meld in melds)
        check_arrangement(rack, melds)


@pytest.mark.slow
@pytest.mark.parametrize("wrap", [True, False])
def test_most_tiles_melds_as_many_tiles_as_any_arrangement(okeys, wrap):
    for rack in racks(okeys, [5, 9, 14, 15], 40):
        melds = most_tiles(*rack, wrap=wrap)
        assert len(tiles_in(melds)) == exhaustive.most_tiles(*rack, wrap), rack
        check_arrangement(rack, melds, wrap)


def test_best_pairs_has_the_most_pairs(okeys):
    for rack in racks(okeys, [2, 3, 4, 15, 22], 40):
        assert len(rack.best_pairs()) == exhaustive.most_pairs(*rack), rack
        check_arrangement(rack, rack.best_pairs())


@pytest.mark.slow
@pytest.mark.parametrize(("wrap", "pairs"), [(True, True), (False, False)])
def test_finish_finds_the_best_scoring_finish_and_no_false_one(okeys, wrap, pairs):
    random = Random(okeys)
    outcomes = set()
    for _ in range(5):
        winning = winning_rack(random, okeys)
        for rack in (winning, dense_rack(random, 15, okeys), one_tile_changed(winning, random)):
            expected = exhaustive.finishes(*rack, wrap, pairs)
            each = {tile: rack.finish_with(tile, wrap, pairs) for tile in rack.tiles}
            assert {tile: finish.is_pairs for tile, finish in each.items() if finish} == expected, rack
            finish = rack.finish(wrap, pairs)
            outcomes.add(finish is None)
            assert (finish is None) == (not expected), rack
            if finish:
                best = max((tile == rack.okey) + is_pairs for tile, is_pairs in expected.items())
                assert finish.with_okey + finish.is_pairs == best, rack
                assert (finish.with_okey, finish.is_pairs) == (
                    finish.discard == rack.okey,
                    expected[finish.discard],
                )
                assert sorted((finish.discard, *tiles_in(finish.melds))) == sorted(rack.tiles)
                check_arrangement(rack, finish.melds, wrap)
    assert outcomes == {True, False}


def one_tile_changed(rack, random):
    tiles = list(rack.tiles)
    tiles.remove(random.choice([tile for tile in tiles if tile != rack.okey]))
    others = random_rack(random, 22, 0).tiles
    return Rack(
        (*tiles, next(tile for tile in others if tile not in rack.tiles and tile != rack.okey)), rack.okey
    )
