"""The two other solvers. Each adapter turns a rack into a call that is ready to be timed."""

from collections.abc import Callable
from functools import cache

from okey_solver import OkeyMeta, Tile, TileColor, create_standard_okey_solver
from rummikub_solver import RuleSet, SolverMode

from rules_engine import Rack
from rules_engine.tiles import FACES, FALSE_JOKER, NUMBER, face_of

_COLOURS = {"R": TileColor.RED, "Y": TileColor.YELLOW, "B": TileColor.BLUE, "K": TileColor.BLACK}
_okey_solver = cache(create_standard_okey_solver)
_rummikub = cache(RuleSet)


def okey_solver_py(rack: Rack, finishing: bool) -> Callable[[], object]:
    """It has one question, the best arrangement, which also tells whether a rack finishes."""
    solver = _okey_solver()
    okey = OkeyMeta(color=_COLOURS[rack.okey[0]], value=NUMBER[rack.okey])
    tiles = [
        Tile(id=str(index), color=TileColor.JOKER, value=0)
        if tile == FALSE_JOKER
        else Tile(id=str(index), color=_COLOURS[tile[0]], value=NUMBER[tile])
        for index, tile in enumerate(rack.tiles)
    ]
    return lambda: solver.find_best_arrangement(tiles, okey)


def rummikub_solver(rack: Rack, finishing: bool) -> Callable[[], object]:
    rules = _rummikub()
    game = rules.new_game()
    joker = rules.tiles[-1]
    game.add_rack(
        *(
            joker if tile == rack.okey else rules.tiles[FACES.index(face_of(tile, rack.okey))]
            for tile in rack.tiles
        )
    )
    return lambda: rules.solve(game, SolverMode.TILE_COUNT if finishing else SolverMode.TOTAL_VALUE)


PEERS = {"okey-solver-py": okey_solver_py, "rummikub-solver": rummikub_solver}
