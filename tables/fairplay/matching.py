"""Keeping flagged pairs apart."""

from django.db.models import Q

from tables.models.fairplay import Flag


def kept_apart_from(user_id: int) -> set[int]:
    """Those with whom this user may share no staked table."""
    flags = Flag.objects.filter(Q(giver=user_id) | Q(taker=user_id)).exclude(status=Flag.Status.DISMISSED)
    return {each for pair in flags.values_list("giver", "taker") for each in pair} - {user_id}
