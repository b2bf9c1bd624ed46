"""The most that a rack can lay at once, when it may have to keep a tile or use one."""

from .melds import Kind, Meld, read_meld, tiles_in
from .solver import Layout, melds_using, most_pairs, most_points
from .tiles import Tile, Tiles, without


def best_melds(tiles: Tiles, okey: Tile, *, keep: bool) -> Layout:
    """The most points in runs and sets, leaving a tile over if `keep` is set."""
    layout = most_points(tiles, okey)
    if not keep or not tiles or len(tiles_in(layout.melds)) < len(tiles):
        return layout
    choices = (most_points(without(tiles, (kept,)), okey) for kept in dict.fromkeys(tiles))
    return max(choices, key=lambda choice: choice.points)


def best_melds_around(meld: Meld, tiles: Tiles, okey: Tile, *, keep: bool) -> Layout | None:
    """The same, with this meld first among them."""
    rest = without(tiles, meld.tiles)
    if keep and not rest:
        return None
    others = best_melds(rest, okey, keep=keep)
    return Layout((meld, *others.melds), meld.points + others.points)


def best_melds_using(tile: Tile, tiles: Tiles, okey: Tile) -> Layout | None:
    """The most points that use this tile and keep another."""
    layout = best_melds(tiles, okey, keep=True)
    if tile in tiles_in(layout.melds):
        return layout
    choices = (best_melds_around(meld, tiles, okey, keep=True) for meld in melds_using(tile, tiles, okey))
    return max(filter(None, choices), key=lambda choice: choice.points, default=None)


def best_pairs(tiles: Tiles, okey: Tile, *, keep: bool, twin: Tile | None = None) -> tuple[Meld, ...]:
    return most_pairs(tiles, okey, twin)[: max(len(tiles) - keep, 0) // 2]


def pairs_using(tile: Tile, tiles: Tiles, okey: Tile, twin: Tile | None) -> list[Meld]:
    rest = without(tiles, (tile,))
    partners = [other for other in dict.fromkeys(rest) if {okey, twin} & {tile, other} or other == tile]
    partners.sort(key=lambda other: (other == okey, other == twin))
    return [read_meld(Kind.PAIR, (tile, other), okey, twin=twin) for other in partners]


def best_pairs_using(tile: Tile, tiles: Tiles, okey: Tile, twin: Tile | None) -> tuple[Meld, ...]:
    """The most pairs that use this tile and keep another."""
    if len(tiles) < 3:
        return ()
    choices = (
        (pair, *best_pairs(without(tiles, pair.tiles), okey, keep=True, twin=twin))
        for pair in pairs_using(tile, tiles, okey, twin)
    )
    return max(choices, key=len, default=())
