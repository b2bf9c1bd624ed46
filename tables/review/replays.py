"""What the replay screen is sent of one hand."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from rules_engine.fields import Json
from rules_engine.review.course import courses
from rules_engine.review.replay import distances, positions
from tables.refusals import Refused

# More than 400 turns of play can hold. Only short openings, which no rule limits, can pass it.
MOST_MOVES = 2000


def hand_to_replay(record: Mapping[str, Any], number: int) -> Json:
    if len(record["hands"][number]["moves"]) > MOST_MOVES:
        raise Refused(_("A hand of more than 2,000 moves cannot be replayed."), "too_large")
    sheet = []
    for course in islice(courses(record), number + 1):
        if (result := course.end.result) and result.hand < number:
            sheet.append(result.to_dict())
    return {
        "hand": number,
        "sheet": sheet,
        "positions": list(positions(course)),
        "distances": distances(course),
    }
