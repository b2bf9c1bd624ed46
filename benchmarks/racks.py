"""Seeded racks, for the benchmark and for the solver's tests."""

from random import Random

from rules_engine import Rack
from rules_engine.tiles import ALL_TILES, COLOURS, FACES, HIGHEST, NUMBER, TILE_AT, Tile, okey_for, tile_for


def _pool(random: Random) -> tuple[list[Tile], Tile]:
    """The real tiles that are in play under a random indicator, and its okey."""
    indicator = random.choice(FACES)
    okey = okey_for(indicator)
    pool = [tile for tile in ALL_TILES if tile != okey]
    pool.remove(indicator)
    return pool, okey


def _rack(random: Random, tiles: list[Tile], okey: Tile) -> Rack:
    return Rack(tuple(random.sample(tiles, len(tiles))), okey)


def random_rack(random: Random, size: int, okeys: int) -> Rack:
    pool, okey = _pool(random)
    return _rack(random, random.sample(pool, size - okeys) + [okey] * okeys, okey)


def dense_rack(random: Random, size: int, okeys: int) -> Rack:
    """Tiles from a few colours and neighbouring numbers, so that there are many twins and rival melds."""
    pool, okey = _pool(random)
    colours = random.sample(COLOURS, random.randint(1, len(COLOURS)))
    least = size // (2 * len(colours)) + 1
    first, count = random.randrange(HIGHEST), min(random.randint(least, least + 3), HIGHEST)
    numbers = [(first + step) % HIGHEST + 1 for step in range(count)]
    near = {tile_for(face, okey) for face in FACES if face[0] in colours and NUMBER[face] in numbers}
    pool = [tile for tile in pool if tile in near]
    return _rack(random, random.sample(pool, size - okeys) + [okey] * okeys, okey)


def winning_rack(random: Random, okeys: int) -> Rack:
    """Fourteen tiles in runs and sets, and one more. Okeys then replace any of the fifteen."""
    while True:
        pool, okey = _pool(random)
        sizes = random.choice([(3, 3, 4, 4), (3, 3, 3, 5), (4, 5, 5)])
        tiles = [tile_for(face, okey) for size in sizes for face in _meld(random, size)] + [
            random.choice(pool)
        ]
        if all(tiles.count(tile) <= pool.count(tile) for tile in tiles):
            return _rack(random, random.sample(tiles, len(tiles) - okeys) + [okey] * okeys, okey)


def _meld(random: Random, size: int) -> list[Tile]:
    if size <= len(COLOURS) and random.random() < 0.5:
        number = random.randint(1, HIGHEST)
        return [TILE_AT[colour, number] for colour in random.sample(COLOURS, size)]
    colour, low = random.choice(COLOURS), random.randint(1, HIGHEST + 1 - size)
    return [TILE_AT[colour, number] for number in range(low, low + size)]
