"""Count Hard's weights in Medium's self-play, and write rules_engine/bots/hard/fitted/signs.json.

Each rate is a product of one weight for each sign. The weights are scaled in turn until, for every sign, the
events expected match the events seen (a Poisson regression), with a prior that draws rare signs toward 1.
"""

import json
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterable
from random import Random

from rules_engine import Rules, State, apply, begin_hand, choose_move, deal_hand, new_match, view
from rules_engine.bots.hard import weights
from rules_engine.bots.hard.horizon import finishing_sign
from rules_engine.bots.hard.reading import Reading
from rules_engine.moves import Discard, Take, Throw
from rules_engine.tiles import face_of

PRESETS = ("classic", "101", "51")
PRIOR_EVENTS = 8
SWEEPS = 12
# The share of turns at which every hidden tile is counted.
CENSUS = 0.5
OTHER_DISCARDS = 3

# By signs: the events seen, and the exposure to them.
Counts = dict[tuple[str, ...], list[float]]


class Observer:
    def __init__(self, random: Random, of_takes: bool) -> None:
        self.random, self.of_takes = random, of_takes
        self.counts: dict[str, Counts] = defaultdict(lambda: defaultdict(lambda: [0.0, 0.0]))

    def count(self, rate: str, signs: Iterable[str], events: float, exposure: float = 1.0) -> None:
        row = self.counts[rate][tuple(sorted(signs))]
        row[0] += events
        row[1] += exposure

    def watch(self, rules: Rules) -> None:
        state = new_match(rules)
        state = begin_hand(state, deal_hand(rules, self.random.randbytes(32), [""] * 4, 0)).state
        turn_began = state
        while (seat := state.turn) is not None:
            move = choose_move(view(state, seat), "medium", self.random.getrandbits(32))
            after = apply(state, move).state
            if isinstance(move, Throw):
                if not rules.game.is_open:
                    finished = after.result is not None and after.result.finisher is not None
                    sign = finishing_sign(view(turn_began, seat))
                    self.count(f"{rules.game.family} finishes", [sign], finished)
                if self.of_takes and after.turn is not None:
                    self.count_takes(state, seat)
                elif not self.of_takes and self.random.random() < CENSUS:
                    self.count_hidden(turn_began, seat, move)
                turn_began = after
            state = after

    def count_takes(self, state: State, seat: int) -> None:
        """Offer the next seat some tiles of this rack."""
        seen, after = view(state, seat), (seat + 1) % 4
        reading = Reading(seen, seat)
        tiles = [tile for tile in seen.rack if tile != seen.okey and tile not in seen.playable]
        for tile in self.random.sample(tiles, min(OTHER_DISCARDS, len(tiles))):
            offered = view(apply(state, Discard(seat, tile)).state, after)
            taken = isinstance(choose_move(offered, "medium", 0), Take)
            self.count(f"{reading.stage(after)} takes", reading.taking_signs(face_of(tile, seen.okey)), taken)

    def count_hidden(self, state: State, seat: int, move: Throw) -> None:
        """What a seat held as its turn began, and what it then threw, by what the next seat could see."""
        watcher, okey = (seat + 1) % 4, state.hand.okey
        reading = Reading(view(state, watcher), watcher)
        held = [face_of(tile, okey) for tile in state.hand.racks[seat] if tile != okey]
        kept = [face_of(tile, okey) for tile in reading.kept[seat]]
        stage, hidden = reading.stage(seat), sum(reading.hidden.values())
        for face, copies in reading.hidden.items():
            signs, share = reading.signs[seat][face], copies / hidden
            count = max(held.count(face) - kept.count(face), 0)
            self.count(f"{stage} holds", signs, count, share * reading.hidden_count(seat))
            self.count(f"{stage} throws", signs, face == face_of(move.tile, okey), share)


def fit(counts: Counts) -> dict[str, float]:
    """Each row has one sign that is a number, or only one sign at all, and that carries the base rate."""
    base = sum(events for events, _ in counts.values()) / sum(exposure for _, exposure in counts.values())
    rows: dict[str, list[int]] = defaultdict(list)
    for row, signs in enumerate(counts):
        for sign in signs:
            rows[sign].append(row)
    seen = [events for events, _ in counts.values()]
    expected = [base * exposure for _, exposure in counts.values()]
    found = dict.fromkeys(sorted(rows), 1.0)
    alone = all(len(signs) == 1 for signs in counts)
    prior = 0.5 if alone else PRIOR_EVENTS
    for _ in range(SWEEPS):
        for sign, where in rows.items():
            ratio = (sum(seen[row] for row in where) + prior) / (
                sum(expected[row] for row in where) + prior * found[sign]
            )
            step = ratio if alone else ratio**0.7
            found[sign] *= step
            for row in where:
                expected[row] *= step
    return {
        sign: round(weight * (base if alone or sign.isdigit() else 1), 3) for sign, weight in found.items()
    }


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=600, help="of each family of games")
    hands = parser.parse_args().hands
    # One sign of a take is worked out from the weights for holding, so those are counted first.
    weights.SIGNS.clear()
    for of_takes in (False, True):
        observer = Observer(Random(f"fit {of_takes}"), of_takes)
        for preset in PRESETS:
            for _ in range(hands):
                observer.watch(Rules.from_dict({"preset": preset}))
        weights.SIGNS.update({rate: fit(counts) for rate, counts in observer.counts.items()})
    (weights.FOLDER / "signs.json").write_text(json.dumps(weights.SIGNS, indent=1, sort_keys=True) + "\n")


if __name__ == "__main__":
    main()
