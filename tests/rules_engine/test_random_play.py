"""One seeded property test over every preset: bots, time-outs and blunders share the seats."""

import json
from collections import Counter
from random import Random

import pytest

from rules_engine import (
    PRESETS,
    IllegalMove,
    Phase,
    Rules,
    apply,
    arrange,
    begin_hand,
    build_record,
    choose_move,
    deal_hand,
    dump_state,
    load_state,
    new_match,
    parse_move,
    replay,
    timeout_moves,
    view,
)
from rules_engine.melds import End, Kind, tiles_in
from rules_engine.moves import MOVES, Add, Discard, Draw, FinishClosed, Group, Lay, PutBack, Show, Swap, Take
from rules_engine.tiles import ALL_TILES
from rules_engine.views import shown_to

MOST_MOVES_IN_A_HAND = 2000
VIEWERS = (0, 1, 2, 3, None)


def is_legal(state, move):
    try:
        apply(state, move)
    except IllegalMove as error:
        refusal = str(error)
    else:
        return True
    assert "%(" not in refusal
    return False


def offered_moves(seen):
    seat, legal = seen.seat, seen.legal
    simple = {Draw: legal.draw, Take: legal.take, PutBack: legal.put_back, Show: legal.show}
    moves = [kind(seat) for kind, is_offered in simple.items() if is_offered]
    moves += [Discard(seat, tile) for tile in seen.rack if legal.discard]
    moves += [FinishClosed(seat, tile) for tile in legal.finish if len(seen.rack) > 1]
    return [*moves, *legal.adds, *legal.swaps]


def check_legal(state, seen, random):
    """Each move is accepted exactly if the view offers it."""
    seat, offered = seen.seat, offered_moves(seen)
    assert offered
    assert all(is_legal(state, move) for move in offered)
    tile = random.choice(seen.rack)
    others = [kind(seat) for kind in (Draw, Take, PutBack, Show)] + [
        Discard(seat, tile),
        FinishClosed(seat, tile),
    ]
    assert not any(is_legal(state, move) for move in others if move not in offered)
    for number in range(len(seen.melds)):
        fits = any(is_legal(state, Add(seat, number, tile, end)) for end in End)
        assert fits == any((add.meld, add.tile) == (number, tile) for add in seen.legal.adds)
        assert is_legal(state, Swap(seat, number, (tile,))) == (Swap(seat, number, (tile,)) in offered)


def check_tiles(state):
    hand, result = state.hand, state.result
    thrown = [result.finish.discard] if result and result.finish and hand.racks[result.finisher] else []
    places = [*hand.racks, *hand.piles, hand.stock, tiles_in(hand.melds), [hand.indicator], thrown]
    assert Counter(tile for place in places for tile in place) == Counter(ALL_TILES)


def with_hidden_tiles_shuffled(state, viewer, random):
    hand = state.hand
    hidden = [tile for seat, rack in enumerate(hand.racks) if seat != viewer for tile in rack] + list(
        hand.stock
    )
    random.shuffle(hidden)
    racks = tuple(
        rack if seat == viewer else tuple(hidden.pop() for _ in rack) for seat, rack in enumerate(hand.racks)
    )
    turn = hand.turn
    if turn.seat != viewer and turn.debt:
        turn = turn._replace(debt=turn.debt._replace(rack=()))
    elif turn.seat != viewer and turn.picked:
        turn = turn._replace(picked=racks[turn.seat][-1] if racks[turn.seat] else None)
    return state.with_hand(hand._replace(racks=racks, stock=tuple(hidden), turn=turn))


def check_secrecy(step, random):
    viewer = random.choice(VIEWERS)
    seen, twin = (
        view(step.state, viewer),
        view(with_hidden_tiles_shuffled(step.state, viewer, random), viewer),
    )
    assert seen == twin
    assert json.dumps(seen.to_dict()) == json.dumps(twin.to_dict())
    for told in (event.to_dict(viewer) for event in step.events):
        if told["event"] == "draw":
            assert ("tile" in told) == (told["seat"] == viewer)
        if told["event"] == "deal":
            assert told.get("rack", []) == list(seen.rack)


def check_lines(before, step):
    """In an open game, every point scored in mid-hand is told, and has its line."""
    if before.rules.game.is_open and step.state.turn is not None:
        told = [event.public for event in step.events if event.name in ("penalty", "bonus")]
        for seat, lines in enumerate(step.state.lines):
            change = sum(line.points for line in lines) - sum(line.points for line in before.lines[seat])
            assert change == sum(each["points"] for each in told if each["seat"] == seat)
    assert shown_to(step.state, VIEWERS) == [view(step.state, each).to_dict() for each in VIEWERS]


def some_moves(state, seen, random):
    dice = random.random()
    if dice < 0.05:
        return timeout_moves(state)
    if dice < 0.15 or (seen.owed and dice < 0.3):
        return [random.choice(offered_moves(seen))]
    if dice < 0.25:
        arrangement = arrange(seen, by := random.choice(["runs", "pairs"]))
        assert sorted(sum(arrangement.groups, arrangement.rest)) == sorted(seen.rack)
        kinds = [Kind.PAIR] if by == "pairs" else [Kind.RUN, Kind.SET]
        lays = [Lay(seen.seat, (Group(kind, tiles),)) for tiles in arrangement.groups for kind in kinds]
        return [lay for lay in lays if is_legal(state, lay)][:1]
    return [choose_move(seen, "easy" if dice < 0.35 else "medium", random.getrandbits(32))]


def play_hand(state, deal, random):
    step = begin_hand(state, deal)
    check_secrecy(step, random)
    moves = []
    while (seat := step.state.turn) is not None:
        assert len(moves) < MOST_MOVES_IN_A_HAND
        seen = view(step.state, seat)
        check_legal(step.state, seen, random)
        for move in some_moves(step.state, seen, random):
            moves.append(json.loads(json.dumps(move.to_dict())))
            assert parse_move(moves[-1]) == move
            before, step = step.state, apply(step.state, move)
            check_lines(before, step)
            check_tiles(step.state)
            check_secrecy(step, random)
            stored = json.dumps(dump_state(step.state))
            assert load_state(json.loads(stored)) == step.state
            assert len(stored) < 4000
    result = step.state.result
    game = state.rules.game
    for seat, before in enumerate(state.totals):
        counted = [seat] if game.shares_lines else game.side_of(seat)
        assert before + sum(result.points[each] for each in counted) == result.totals[seat]
    return step.state, moves


def random_rules(preset, random):
    options = {
        name: random.random() < 0.5
        if isinstance(option.default, bool)
        else random.choice([option.default, option.low, random.randint(option.low, option.high)])
        for name, option in PRESETS[preset].options.items()
    }
    return Rules.from_dict({"preset": preset, **options, "hands": 3})


@pytest.mark.slow
def test_every_game_keeps_its_invariants_under_any_legal_play():
    kinds = set()
    for preset in PRESETS:
        for seed in range(3):
            random = Random(f"{preset} {seed}")
            state, hands = new_match(random_rules(preset, random)), []
            secret, salts = random.randbytes(32), ["", "c0ffee", "", "1"]
            while state.phase is not Phase.OVER:
                deal = deal_hand(state.rules, secret, salts, state.next_hand)
                state, moves = play_hand(state, deal, random)
                hands.append((deal.to_dict(), moves, state.result.totals))
                kinds |= {move["move"] for move in moves}
            assert replay(json.loads(json.dumps(build_record(state, hands, secret, salts)))) == state
    assert kinds == set(MOVES)
