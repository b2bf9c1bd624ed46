"""The banners that are up. A web process keeps them in memory, so no page asks the database for them."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

from django.template.loader import render_to_string
from django.utils.translation import get_language

from accounts.parts import NOTHING, Part, Reader, Sight
from config.models import Banner
from config.ops.banners import maintenance

READ_SECONDS = 2

_not_ended: list[Banner] = []


def read(now: datetime) -> None:
    _not_ended[:] = list(Banner.objects.filter(ends_at__gt=now).order_by("starts_at", "pk"))


def sight(now: datetime) -> Sight:
    up = [banner for banner in _not_ended.copy() if banner.starts_at <= now < banner.ends_at]
    if not up:
        return NOTHING
    facts = tuple(
        (
            banner.text_tr if get_language() == "tr" else banner.text_en,
            maintenance.words(banner, now),
            banner.deals_stop_at is not None and banner.deals_stop_at <= now,
        )
        for banner in up
    )
    return Sight(facts, partial(render_to_string, "site/banner_words.html", {"banners": facts}))


def _look(readers: Sequence[Reader], now: datetime) -> list[Sight]:
    return [sight(now)] * len(readers)


PART = Part(_look, every_seconds=1)
