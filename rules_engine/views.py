"""What one seat may see, and what it may do. A view is built from allowed fields, never by hiding others."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from . import house_rules
from .deal import starter_of
from .fields import Json
from .game import ClosedFinish
from .match import NO_LINES, Phase, State
from .melds import Meld, playable_tiles
from .moves import SEATS, Add, Swap
from .position import Position
from .rack import Finish, Rack
from .rules import Rules
from .scoring import Line, Lines, Result
from .state import Added, Bar, Opening, seat_before
from .tiles import Tile, Tiles, number_of
from .uses import find_use


class Legal(NamedTuple):
    draw: bool = False
    take: bool = False
    put_back: bool = False
    show: bool = False
    discard: bool = False
    finish: Tiles = ()
    lay: tuple[str, ...] = ()
    adds: tuple[Add, ...] = ()
    swaps: tuple[Swap, ...] = ()

    def to_dict(self) -> Json:
        return {
            "draw": self.draw,
            "take": self.take,
            "put_back": self.put_back,
            "show": self.show,
            "discard": self.discard,
            "finish": list(self.finish),
            "lay": list(self.lay),
            "adds": [{"end": None} | add.details() for add in self.adds],
            "swaps": [swap.details() for swap in self.swaps],
        }


_NOTHING = Legal()


@dataclass(frozen=True)
class View:
    """`seat` is None for a spectator, who has no rack, and sees the bar of the seat to move."""

    seat: int | None
    rack: Tiles
    rules: Rules
    phase: Phase
    hand: int
    turn: int | None
    drawn: bool
    has_put_back: bool
    owed: Tile | None
    indicator: Tile
    okey: Tile
    counts: tuple[int, ...]
    stock: int
    discards: int
    piles: tuple[Tiles, ...]
    taken: tuple[Tiles, ...]
    totals: tuple[int, ...]
    bowl: int | None
    shown: int | None
    melds: tuple[Meld, ...]
    opened: tuple[Opening | None, ...]
    bar: Bar | None
    result: Result | None
    winners: tuple[int, ...] | None
    places: tuple[int, ...] | None
    lines: tuple[Lines, ...] = NO_LINES
    # As in a `Turn`.
    added: Added = ()
    due: tuple[tuple[int, Line], ...] = ()

    @property
    def is_to_move(self) -> bool:
        return self.seat is not None and self.seat == self.turn

    @property
    def position(self) -> Position | None:
        """None in a closed game, and for a spectator."""
        if self.seat is None or self.bar is None:
            return None
        limit, added = house_rules.add_limit(self.rules), self.added if self.is_to_move else ()
        return Position(
            self.seat, self.rack, self.okey, self.melds, self.opened, self.bar, self.twin, limit, added
        )

    @property
    def twin(self) -> Tile | None:
        """The tile that pairs with any other, where one does."""
        return house_rules.twin(self.rules, self.indicator)

    @property
    def on_offer(self) -> Tile | None:
        """The discard that this seat could pick up now, whether or not it has a use."""
        if self.seat is None or self.seat != self.turn or self.drawn or self.has_put_back:
            return None
        return self.piles[seat_before(self.seat)][-1]

    @property
    def closed_finish(self) -> ClosedFinish | None:
        """None if this seat cannot finish from its rack."""
        if self.seat is None or self.opened[self.seat]:
            return None
        return self.rules.game.closed_finish(self.rules)

    @property
    def wraps(self) -> bool:
        """Whether 12-13-1 is a run for this seat."""
        return (allowed := self.closed_finish) is not None and allowed.wrap

    @cached_property
    def best_finish(self) -> Finish | None:
        """The best closed finish that this seat can make now."""
        if self.is_to_move and self.drawn and not self.owed and (allowed := self.closed_finish):
            return Rack(self.rack, self.okey).finish(*allowed)
        return None

    @cached_property
    def playable(self) -> Tiles:
        """The tiles held that fit a run or set on the table (işlek)."""
        if not self.melds or not self.rack or self.phase is not Phase.PLAYING:
            return ()
        fits = playable_tiles(self.melds, self.okey)
        return tuple(
            tile for tile in dict.fromkeys(self.rack) if tile in fits or (fits and tile == self.okey)
        )

    @property
    def costly(self) -> Tiles:
        """The tiles held whose discard would cost a penalty."""
        finishing = self.is_to_move and self.drawn and len(self.rack) == 1
        if not self.rules.game.discard_penalty or self.phase is not Phase.PLAYING or finishing:
            return ()
        return tuple(tile for tile in dict.fromkeys(self.rack) if tile == self.okey or tile in self.playable)

    def feeds(self, tile: Tile, is_pairs: bool = False) -> Line | None:
        """What discarding this tile now costs if the next seat takes it and opens. None if it cannot."""
        if self.seat is None or self.opened[(self.seat + 1) % len(SEATS)]:
            return None
        if not self.stock or len(self.rack) == 1:
            return None
        return house_rules.feeding(self.rules, number_of(tile, self.okey), is_pairs)

    @property
    def risks(self) -> Json:
        """What the house rules could charge this seat for its next move, by kind of move."""
        if not (self.is_to_move and self.drawn and self.rules.changes):
            return {}
        put_back = house_rules.putting_back(self.rules) if self.owed else None
        lost = house_rules.okey_lost(self.rules) if self.okey in self.rack and self.stock else None
        risks = {
            "put_back": put_back and put_back.points,
            "okey": lost and lost.points,
            "feed": {
                tile: [line.points, by_pairs.points]
                for tile in self.rack
                if (line := self.feeds(tile)) and (by_pairs := self.feeds(tile, is_pairs=True))
            },
        }
        return {name: risk for name, risk in risks.items() if risk}

    @property
    def can_show(self) -> bool:
        return (
            self.is_to_move
            and self.discards < len(SEATS)
            and self.shown is None
            and self.indicator in self.rack
            and self.rules.game.allows_show(self.rules)
        )

    @cached_property
    def can_take(self) -> bool:
        tile = self.on_offer
        if tile is None:
            return False
        if not self.rules.game.must_use_taken or (position := self.position) is None:
            return True
        return find_use(position._replace(rack=(*self.rack, tile)), tile) is not None

    @cached_property
    def legal(self) -> Legal:
        if not self.is_to_move:
            return _NOTHING
        if not self.drawn:
            return Legal(draw=True, take=self.can_take, show=self.can_show)
        legal = Legal(
            put_back=self.owed is not None,
            show=self.can_show,
            discard=self.owed is None,
            finish=self._finishing_tiles(),
        )
        if (position := self.position) is None:
            return legal
        legal = legal._replace(lay=("melds",) * position.may_lay_melds + ("pairs",) * position.may_lay_pairs)
        if position.opening is None:
            return legal
        adds = tuple(position.adds()) if len(self.rack) > 1 else ()
        return legal._replace(adds=adds, swaps=tuple(dict.fromkeys(position.swaps())))

    def _finishing_tiles(self) -> Tiles:
        if len(self.rack) == 1 and not self.owed:
            return self.rack
        if self.best_finish is None or (allowed := self.closed_finish) is None:
            return ()
        rack = Rack(self.rack, self.okey)
        return tuple(tile for tile in dict.fromkeys(self.rack) if rack.finish_with(tile, *allowed))

    def own_part(self) -> Json:
        """The keys of `to_dict` that differ from seat to seat."""
        return {
            "rack": list(self.rack),
            "playable": list(self.playable),
            "costly": list(self.costly),
            "bar": self.bar and self.bar._asdict(),
            "risks": self.risks,
            "legal": self.legal.to_dict(),
        }

    def to_dict(self) -> Json:
        game = self.rules.game
        traits = {"open": game.is_open, "teams": game.teams, "lowest_wins": game.lowest_wins}
        return {
            "rules": {"preset": game.name, **self.rules.options, **traits, "rack_size": game.rack_size},
            "phase": self.phase.value,
            "hand": self.hand,
            "starter": starter_of(self.hand),
            "turn": self.turn,
            "drawn": self.drawn,
            "indicator": self.indicator,
            "okey": self.okey,
            "counts": list(self.counts),
            "stock": self.stock,
            "piles": list(map(list, self.piles)),
            "taken": list(map(list, self.taken)),
            "totals": list(self.totals),
            "bowl": self.bowl,
            "shown": self.shown,
            "melds": [meld.to_dict(self.okey) for meld in self.melds],
            "opened": [
                opening and {"kind": "pairs" if opening.is_pairs else "melds", "value": opening.value}
                for opening in self.opened
            ],
            "twin": self.twin,
            "owed": self.owed,
            "lines": [[line.to_dict() for line in lines] for lines in self.lines],
            **self.own_part(),
            "result": self.result and self.result.to_dict(),
            "winners": self.winners and list(self.winners),
            "places": self.places and list(self.places),
        }


def view(state: State, seat: int | None) -> View:
    """The table as `seat` sees it, once a hand has been dealt. None is a spectator."""
    if seat is not None and seat not in SEATS:
        raise ValueError(f"There is no seat {seat}.")
    hand, turn = state.hand, state.hand.turn
    playing = state.phase is Phase.PLAYING
    return View(
        seat=seat,
        rack=() if seat is None else hand.racks[seat],
        rules=state.rules,
        phase=state.phase,
        hand=hand.number,
        turn=turn.seat if playing else None,
        drawn=playing and turn.drawn,
        has_put_back=turn.has_put_back,
        owed=turn.debt.tile if turn.debt else None,
        indicator=hand.indicator,
        okey=hand.okey,
        counts=tuple(map(len, hand.racks)),
        stock=len(hand.stock),
        discards=hand.discards,
        piles=hand.piles,
        taken=hand.taken,
        totals=state.totals,
        bowl=state.bowl,
        shown=hand.shown,
        melds=hand.melds,
        opened=hand.opened,
        bar=state.rules.game.bar(state.rules, hand.opened, turn.seat if seat is None else seat),
        result=state.result,
        winners=state.winners,
        places=state.places,
        lines=state.lines,
        added=turn.added,
        due=turn.due if playing else (),
    )


def shown_to(state: State, seats: Iterable[int | None]) -> list[Json]:
    """`view(state, seat).to_dict()` for each of these, with what all may see worked out once."""
    public = view(state, None)
    # Copied before anything is cached on it.
    fields = vars(public).copy()
    common, shown = public.to_dict(), []
    for seat in seats:
        own = object.__new__(View)
        vars(own).update(fields)
        if seat is not None:
            bar = public.bar and state.rules.game.bar(state.rules, public.opened, seat)
            vars(own).update(seat=seat, rack=state.hand.racks[seat], bar=bar)
        shown.append(common | own.own_part())
    return shown
