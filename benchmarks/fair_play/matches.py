"""Playing one simulated sitting through the rules engine."""

from datetime import UTC, datetime, timedelta
from random import Random
from typing import Any, NamedTuple

from benchmarks.fair_play.players import Trick, crooked_move, honest_move
from benchmarks.fair_play.population import SEATS, Party, Sitting
from rules_engine import (
    Phase,
    Rules,
    apply,
    begin_hand,
    build_record,
    choose_move,
    deal_hand,
    new_match,
    timeout_moves,
    view,
)
from tables.fairplay.conduct import Conduct, Match, Moment
from tables.fairplay.study import study

FIRST_EVENING = datetime(2026, 1, 1, 20, tzinfo=UTC)
STAKE = 500


class Played(NamedTuple):
    record: dict[str, Any]
    not_own: set[Moment]
    walked_out: set[int]


def play(sitting: Sitting, **options: int) -> Played:
    random = Random(sitting.name)
    rules = Rules.from_dict({"preset": sitting.preset, **options})
    tricks = _tricks(sitting, rules)
    leaves_in = {
        seat: random.randrange(2)
        for seat, person in enumerate(sitting.people)
        if person
        and (
            random.random() < person.style.walks_out or (seat in tricks and tricks[seat].trick is Trick.LEAVE)
        )
    }
    secret, state = random.randbytes(32), new_match(rules)
    hands, not_own = [], set()
    while state.phase is not Phase.OVER:
        number = state.next_hand
        deal = deal_hand(rules, secret, [""] * SEATS, number)
        state = begin_hand(state, deal).state
        moves: list[dict[str, Any]] = []
        while (seat := state.turn) is not None:
            person, is_own = sitting.people[seat], False
            if person is None or leaves_in.get(seat, number + 1) <= number:
                chosen = [choose_move(view(state, seat), "medium", random.getrandbits(32))]
            elif not state.hand.turn.drawn and random.random() < person.style.times_out:
                chosen = list(timeout_moves(state))
            else:
                chosen, is_own = [honest_move(state, person.style, random)], True
                if (party := tricks.get(seat)) and party.trick:
                    chosen = [crooked_move(state, chosen[0], party.trick, party.is_blatant, random)]
            for move in chosen:
                if not is_own:
                    not_own.add(Moment(number, len(moves)))
                state = apply(state, move).state
                moves.append(move.to_dict())
        hands.append((deal.to_dict(), moves, state.result.totals if state.result else None))
    walked_out = {seat for seat, hand in leaves_in.items() if hand < len(hands)}
    return Played(build_record(state, hands), not_own, walked_out)


def conduct_in(sitting: Sitting, played: Played) -> list[Conduct]:
    started_at = FIRST_EVENING + timedelta(days=sitting.evening)
    players = tuple(person.id if person else None for person in sitting.people)
    winners = tuple(played.record["winners"])
    match = Match(
        table=sitting.name,
        preset=sitting.preset,
        tier="amateur",
        stake=STAKE,
        started_at=started_at,
        ended_at=started_at + timedelta(minutes=40),
        players=players,
        teams=Rules.from_dict(played.record["rules"]).game.teams,
        winners=winners,
        paid=tuple(seat for seat in winners if players[seat] and seat not in played.walked_out),
        crowd=sitting.crowd,
    )
    plays = study(played.record, played.not_own)
    return [
        Conduct(match, seat, plays[seat], seat in played.walked_out) for seat in range(SEATS) if players[seat]
    ]


def _tricks(sitting: Sitting, rules: Rules) -> dict[int, Party]:
    """The seats that cheat. A feeder must sit before its friend, and nobody dumps chips on a partner."""
    tricks = {}
    for party in sitting.cheats:
        giver, taker = map(sitting.people.index, party.people)
        distance = (taker - giver) % SEATS
        if distance == 1 or (party.trick is not Trick.FEED and not (rules.game.teams and distance == 2)):
            tricks[giver] = party
    return tricks
