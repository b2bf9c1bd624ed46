"""The most pairs: every twin, then an okey beside each of the highest single tiles."""

from ..melds import Kind, Meld
from ..tiles import Tile, Tiles, face_of, number_of


def most_pairs(tiles: Tiles, okey: Tile) -> tuple[Meld, ...]:
    singles: list[Tile] = []
    pairs: list[Tiles] = []
    for tile in tiles:
        if tile in singles:
            singles.remove(tile)
            pairs.append((tile, tile))
        elif tile != okey:
            singles.append(tile)
    if okeys := tiles.count(okey):
        singles.sort(key=lambda tile: (number_of(tile, okey), tile), reverse=True)
        pairs += [(tile, okey) for tile in singles[:okeys]]
        if okeys == 2 and not singles:
            pairs.append((okey, okey))
    return tuple(Meld(Kind.PAIR, pair, (face_of(pair[0], okey),) * 2) for pair in pairs)
