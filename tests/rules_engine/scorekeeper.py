"""Watches a record being played, and writes down each hand as somebody at the table would."""

from collections import Counter

from rules_engine import Deal, Phase, Rules, apply, begin_hand, new_match, parse_move
from rules_engine.sheet import Entry, Tally
from rules_engine.tiles import number_of
from tests.rules_engine.positions import EXPECTED, case


def written_down(record):
    """Each hand that ends, as an entry and the state that playing it left."""
    state, hands = new_match(Rules.from_dict(record["rules"])), []
    for hand in record["hands"]:
        state, log = begin_hand(state, Deal.from_dict(hand)).state, []
        for move in hand["moves"]:
            state, events = apply(state, parse_move(move))
            log += [event.to_dict(None) for event in events]
        if state.phase is not Phase.PLAYING:
            hands.append((_entry(state, log), state))
    return hands


def _entry(state, log):
    hand, finish, finisher = state.hand, state.result.finish, state.result.finisher
    # An opening that was put back and made again counts where it was made last.
    order = [each["seat"] for each in log if each["event"] == "lay" and each["opening"]]
    openers = [seat for seat in dict.fromkeys(reversed(order)) if hand.opened[seat]][::-1]
    penalties = Counter((each["seat"], each["reason"]) for each in log if each["event"] == "penalty")
    tallies, others = [], ("short_opening", "put_back", "okey_swapped")
    for seat, rack in enumerate(hand.racks):
        okeys = rack.count(hand.okey) if state.rules.game.family == "101" else 0
        left = sum(number_of(tile, hand.okey) for tile in rack) - okeys * number_of(hand.okey, hand.okey)
        discards = penalties[seat, "okey_discard"] + penalties[seat, "playable_discard"]
        tallies.append(Tally(left, okeys, discards, *(penalties[seat, reason] for reason in others)))
    return Entry(
        finisher=finisher,
        with_okey=bool(finish) and finish.discard == hand.okey,
        seven_pairs=bool(finish) and finish.is_pairs and not hand.opened[finisher],
        in_one_turn=bool(finish) and hand.turn.has_opened,
        shown=hand.shown,
        openings=tuple((seat, hand.opened[seat]) for seat in openers),
        tallies=tuple(tallies),
        taken=tuple(_opened_with(log, seat, hand.okey) if seat in openers else 0 for seat in range(4)),
        red_or_black=hand.indicator[0] in "RK",
    )


def _opened_with(log, seat, okey):
    """The number on the discard that the seat took in the turn of its last opening."""
    picked = found = 0
    for each in (each for each in log if each.get("seat") == seat):
        if each["event"] in ("draw", "take"):
            picked = number_of(each["tile"], okey) if each["event"] == "take" else 0
        elif each["event"] == "lay" and each["opening"]:
            found = picked
    return found


def sound_records(preset):
    names = (name.removesuffix(".json") for name, verdict in EXPECTED.items() if verdict["ok"])
    return [case(name) for name in names if name.startswith(f"{preset}--")]
