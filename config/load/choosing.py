"""A client's move: the Medium bot's choice, from nothing but the view in a `state` frame."""

from functools import cache

from config.load.wire import Json
from rules_engine import Meld, Phase, Rules, View, choose_move
from rules_engine.melds import Kind
from rules_engine.state import Bar, Opening
from rules_engine.tiles import Tile, face_of


def choose(game: Json, seed: int) -> Json:
    """The move of the seat whose turn it is, given that seat's `game`."""
    return choose_move(_view(game), "medium", seed).to_dict()


def _view(game: Json) -> View:
    legal, okey = game["legal"], game["okey"]
    return View(
        seat=game["turn"],
        rack=tuple(game["rack"]),
        rules=_rules(tuple(game["rules"].items())),
        phase=Phase.PLAYING,
        hand=game["hand"],
        turn=game["turn"],
        drawn=game["drawn"],
        # A frame leaves these two out, and says instead what follows from them.
        has_put_back=not legal["take"],
        discards=0 if legal["show"] else len(game["counts"]),
        owed=game["owed"],
        indicator=game["indicator"],
        okey=okey,
        counts=tuple(game["counts"]),
        stock=game["stock"],
        piles=tuple(map(tuple, game["piles"])),
        taken=tuple(map(tuple, game["taken"])),
        totals=tuple(game["totals"]),
        bowl=game["bowl"],
        shown=game["shown"],
        melds=tuple(_meld(meld, okey) for meld in game["melds"]),
        opened=tuple(each and Opening(each["kind"] == "pairs", each["value"]) for each in game["opened"]),
        bar=game["bar"] and Bar(game["bar"]["points"], game["bar"]["pairs"]),
        result=None,
        winners=None,
        places=None,
    )


def _meld(meld: Json, okey: Tile) -> Meld:
    places = zip(meld["tiles"], meld["stands_for"], strict=True)
    faces = tuple(face_of(real[0] if real else tile, okey) for tile, real in places)
    return Meld(Kind(meld["kind"]), tuple(meld["tiles"]), faces, meld["seat"])


@cache
def _rules(shown: tuple[tuple[str, object], ...]) -> Rules:
    values = dict(shown)
    options = Rules.from_dict({"preset": values["preset"]}).options
    return Rules.from_dict({name: values[name] for name in ("preset", *options)})
