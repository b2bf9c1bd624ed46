"""The most pairs: every two alike, then a tile that pairs with any beside each of the highest singles."""

from ..melds import Kind, Meld
from ..tiles import Tile, Tiles, face_of, number_of


def most_pairs(tiles: Tiles, okey: Tile, twin: Tile | None = None) -> tuple[Meld, ...]:
    """`twin` is the indicator's twin, where it pairs with any tile. It is spent before an okey."""
    singles: list[Tile] = []
    pairs: list[Tiles] = []
    for tile in tiles:
        if tile in singles:
            singles.remove(tile)
            pairs.append((tile, tile))
        elif tile != okey and tile != twin:
            singles.append(tile)
    wild = ([twin] if twin and twin in tiles else []) + [okey] * tiles.count(okey)
    if wild:
        singles.sort(key=lambda tile: (number_of(tile, okey), tile), reverse=True)
        pairs += zip(singles, wild, strict=False)
        if len(spare := wild[len(singles) :]) >= 2:
            pairs.append((spare[0], spare[1]))
    return tuple(
        Meld(Kind.PAIR, (one, other), (face_of(one, okey), other if other == twin else face_of(one, okey)))
        for one, other in pairs
    )
