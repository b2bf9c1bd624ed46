"""Going over the player's own turns. It is made from their views alone, so it can be read at once."""

from collections import Counter
from itertools import groupby

from rules_engine import Move, State, apply, arrange, view
from rules_engine.fields import Json
from rules_engine.moves import Draw, Show, Take
from rules_engine.review.chances import advised_move
from rules_engine.review.course import Course, course_of
from rules_engine.review.findings import review_hand
from rules_engine.solo import PLAYER
from tables.daily import hands
from tables.models.daily import DailyTry


def review_of(attempt: DailyTry) -> Json:
    """Of a try that has ended. Its first reader has it made, and it stays so whatever Hard learns later."""
    if attempt.review is None:
        review = _review(course_of(hands.record_of(attempt.deal, attempt.moves, "", is_bot=False), 0))
        DailyTry.objects.filter(pk=attempt.pk, review__isnull=True).update(review=review)
        attempt.review = review
    return dict(attempt.review)


def without_unseen_tiles(review: Json) -> Json:
    """A finding lists the unseen tiles that would have helped. Only the replay shows those."""
    findings = [
        finding | {key: finding[key] | {"helping": []} for key in ("best", "chosen") if key in finding}
        for finding in review["findings"]
    ]
    return review | {"findings": findings}


def clean_turns(review: Json) -> list[bool]:
    faulted = {finding["turn"] for finding in review["findings"]}
    return [turn not in faulted for turn in range(1, review["turns"] + 1)]


def _review(course: Course) -> Json:
    seats = groupby(range(len(course.moves)), key=lambda number: course.moves[number].seat)
    turns = [list(numbers) for seat, numbers in seats if seat == PLAYER]

    def placed(moment: Json) -> Json:
        seen = view(course.steps[moment["move"]].state, PLAYER)
        turn = next(turn for turn, numbers in enumerate(turns, 1) if moment["move"] in numbers)
        return moment | {"turn": turn, "okey": seen.okey, "rack": arrange(seen, "runs").to_dict()}

    parting = next(filter(None, (_parting(course, numbers) for numbers in turns)), None)
    return {
        "turns": len(turns),
        "findings": [placed(finding.to_dict()) for finding in review_hand(course, PLAYER)],
        "parting": parting and placed(parting),
    }


def _parting(course: Course, numbers: list[int]) -> Json | None:
    """Where Hard leaves this turn, unless it comes to the same end by other steps."""
    played = [course.moves[number] for number in numbers]
    state = course.steps[numbers[0]].state
    hard: list[Move] = []
    while state.turn == PLAYER:
        hard.append(advised_move(view(state, PLAYER)))
        if isinstance(hard[-1], Draw) and hard[-1] not in played:
            # It would turn over a tile that the player never saw.
            break
        state = apply(state, hard[-1]).state
    if (hard[-1], _outcome(state)) == (played[-1], _outcome(course.steps[numbers[-1] + 1].state)):
        return None
    if Show(PLAYER) in played and Show(PLAYER) in hard:
        # It makes no difference when in the turn the indicator is shown.
        numbers = [number for number in numbers if course.moves[number] != Show(PLAYER)]
        played.remove(Show(PLAYER))
        hard.remove(Show(PLAYER))
    same = 0
    while played[same] == hard[same]:
        same += 1
    # Once the two have different tiles, their further moves cannot be compared.
    end = same + 1 if isinstance(hard[same], Draw | Take | Show) else None
    return {
        "move": numbers[same],
        "played": [move.to_dict() for move in played[same:end]],
        "hard": [move.to_dict() for move in hard[same:end]],
    }


def _outcome(state: State) -> tuple[object, ...]:
    return Counter(state.hand.racks[PLAYER]), len(state.hand.stock), state.totals
