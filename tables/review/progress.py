"""How far a player's own review has come, for their open replay."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

from django.db.models import F

from accounts.clubs import rights
from accounts.parts import NOTHING, Part, Reader, Sight
from tables.models.review import Review


def _look(readers: Sequence[Reader], now: datetime, table_id: str) -> list[Sight]:
    reviews = Review.objects.filter(seat__table=table_id).defer("findings")
    progress = {
        review.owner: f"{review.status} {review.done}/{review.hands}"
        for review in reviews.annotate(owner=F("seat__user"), club=F("seat__table__club"))
        if not rights.hides(review.club, review.owner)
    }
    own = [reader.user and progress.get(reader.user.pk) for reader in readers]
    return [Sight(text, partial(str, text)) if text else NOTHING for text in own]


PART = Part(_look, every_seconds=0.6, pattern=r"([-\w]{1,32})")
