"""A plainly exhaustive search, which shares nothing with the engine's solver.

Tiles here are (colour, number). Each meld of the game is written out in full, and tried with okeys in
every choice of its places, even where the real tile is held.
"""

from collections import Counter
from functools import cache
from itertools import combinations


def all_melds(wrap):
    for colour in "RYBK":
        for low in range(1, 13):
            for high in range(low + 2, 15 if wrap else 14):
                yield [(colour, 1 if number == 14 else number) for number in range(low, high + 1)]
    for number in range(1, 14):
        for size in (3, 4):
            for colours in combinations("RYBK", size):
                yield [(colour, number) for colour in colours]


def faces(tiles, okey):
    """The real tiles as they play, sorted, and the number of okeys."""
    real = [okey if tile == "F" else tile for tile in tiles if tile != okey]
    return tuple(sorted((tile[0], int(tile[1:])) for tile in real)), list(tiles).count(okey)


def most(tiles, okey, worth, wrap=False):
    real, okeys = faces(tiles, okey)
    held = Counter(real)
    by_first_tile = {tile: [] for tile in real}
    for meld in all_melds(wrap):
        if sum(tile not in held for tile in meld) <= okeys:
            for holes in range(okeys + 1):
                for kept in map(Counter, combinations(meld, len(meld) - holes)):
                    if kept <= held:
                        by_first_tile[min(kept)].append((kept, holes, worth(meld)))

    @cache
    def search(left, okeys):
        if not left:
            return 0
        counts = Counter(left)
        best = search(left[1:], okeys)
        for kept, holes, value in by_first_tile[left[0]]:
            if holes <= okeys and kept <= counts:
                best = max(best, value + search(tuple(sorted((counts - kept).elements())), okeys - holes))
        return best

    return search(real, okeys)


def most_points(tiles, okey):
    return most(tiles, okey, lambda meld: sum(number for _, number in meld))


def most_tiles(tiles, okey, wrap):
    return most(tiles, okey, len, wrap)


def most_pairs(tiles, okey):
    @cache
    def search(left):
        if len(left) < 2:
            return 0
        first, *others = left
        counts = [search(tuple(others))]
        for index, other in enumerate(others):
            if first == other or okey in (first, other):
                counts.append(1 + search(tuple(others[:index] + others[index + 1 :])))
        return max(counts)

    return search(tuple(sorted(tiles)))


def finishes(tiles, okey, wrap, pairs):
    """For each tile that finishes, whether it does so with seven pairs."""
    found = {}
    for tile in set(tiles):
        rest = list(tiles)
        rest.remove(tile)
        if pairs and most_pairs(rest, okey) == 7:
            found[tile] = True
        elif most_tiles(rest, okey, wrap) == 14:
            found[tile] = False
    return found


def is_meld(meld, okey, wrap=False):
    """Whether the engine's meld is one of the game's, with each real tile in its own place."""
    places = [(face[0], int(face[1:])) for face in meld.faces]
    true_to_face = all(
        tile == okey or face == (okey if tile == "F" else tile)
        for tile, face in zip(meld.tiles, meld.faces, strict=True)
    )
    if meld.kind == "pair":
        return true_to_face and len(places) == 2 and places[0] == places[1]
    if meld.kind == "set":
        places.sort(key=lambda place: "RYBK".index(place[0]))
    return true_to_face and tuple(places) in _melds(wrap)


@cache
def _melds(wrap):
    return set(map(tuple, all_melds(wrap)))
