"""What the engine makes of a rack that somebody has tapped in."""

from dataclasses import dataclass, replace

from rules_engine import Arrangement, Finish, Phase, Rack, Rules, View, arrange, new_match, view
from rules_engine.distance import Distance, distance
from rules_engine.melds import tiles_in
from rules_engine.moves import SEATS
from rules_engine.openings import best_melds, best_pairs
from rules_engine.solver import cover
from rules_engine.state import Bar, Hand, Turn
from rules_engine.tiles import ALL_TILES, Tile, without


@dataclass(frozen=True, slots=True)
class Way:
    """The rack sorted by melds or by pairs. `value` is in points or in pairs, and so is `bar`."""

    by_pairs: bool
    arrangement: Arrangement
    value: int
    bar: int | None

    @property
    def opens(self) -> bool:
        return self.bar is not None and self.value >= self.bar


@dataclass(frozen=True, slots=True)
class Verdict:
    """A rack that `is_complete` needs only a tile to throw. A full one that falls short has a `distance`."""

    okey: Tile
    missing: int
    finish: Finish | None
    is_complete: bool
    ways: list[Way]
    distance: Distance | None = None

    @property
    def opens(self) -> bool:
        return any(way.opens for way in self.ways)

    @property
    def draws(self) -> int:
        """For a rack that does not open or finish. If it could but for the tile to throw, it lacks that."""
        return max(self.distance.draws, 1) if self.distance else 0

    @property
    def helping(self) -> list[Tile]:
        return sorted(self.distance.helping, key=ALL_TILES.index) if self.distance else []


def check(rules: Rules, rack: Rack, indicator: Tile, bar: Bar | None) -> Verdict:
    """For a player who has not opened. A rack one over its size has picked up, and must keep a discard."""
    spare = len(rack.tiles) - rules.game.rack_size
    hand = Hand(0, indicator, rack.okey, (rack.tiles,) * len(SEATS), (), Turn(0, drawn=spare > 0))
    seen = replace(view(new_match(rules)._replace(phase=Phase.PLAYING, latest=hand), 0), bar=bar)
    finish = seen.best_finish or (_in_one_turn(rack, bar) if bar and seen.drawn else None)
    ways = sorted(_ways(seen), key=lambda way: not way.opens)
    is_complete = spare == 0 and _is_complete(rack, seen)
    verdict = Verdict(rack.okey, max(-spare, 0), finish, is_complete, ways)
    if verdict.missing or finish or is_complete or verdict.opens:
        return verdict
    return replace(verdict, distance=distance(seen))


def _is_complete(rack: Rack, seen: View) -> bool:
    """The indicator stands in for the tile that would be drawn and thrown."""
    allowed, drawn = seen.closed_finish, Rack((*rack.tiles, seen.indicator), rack.okey)
    return allowed is not None and drawn.finish_with(seen.indicator, *allowed) is not None


def _ways(seen: View) -> list[Way]:
    tiles, okey, bar, allowed = seen.rack, seen.okey, seen.bar, seen.closed_finish
    points = best_melds(tiles, okey, keep=seen.drawn).points
    ways = [Way(False, arrange(seen, "runs"), points, bar.points if bar else None)]
    if bar or (allowed and allowed.pairs):
        pairs = len(best_pairs(tiles, okey, keep=seen.drawn, twin=seen.twin))
        ways.append(Way(True, arrange(seen, "pairs"), pairs, bar.pairs if bar else None))
    return ways


def _in_one_turn(rack: Rack, bar: Bar) -> Finish | None:
    """Opening with every tile but one, and throwing that: an okey, if one can be spared."""
    tiles, okey = rack
    for thrown in sorted(set(tiles), key=lambda tile: (tile != okey, tile)):
        rest = without(tiles, (thrown,))
        if (whole := cover(rest, okey, wrap=False)) is None:
            continue
        for melds in (best_melds(rest, okey, keep=False).melds, whole):
            if len(tiles_in(melds)) == len(rest) and sum(meld.points for meld in melds) >= bar.points:
                return Finish(thrown, melds, thrown == okey, False, in_one_go=True)
    return None
