"""The message that tells each member how their week went."""

from collections.abc import Mapping
from datetime import datetime
from functools import cache

from django.utils import translation
from django.utils.translation import gettext_noop

from accounts import notices
from accounts.notices import Draft, Params, Phrase
from economy.catalogue import title_text
from leagues.divisions import SMALL_GROUP_SP, Division, Prize
from leagues.models import Group
from leagues.standings import Standing
from tables.models.careers import Family

_FINISHED = gettext_noop(
    "%(game)s, %(division)s division: you finished in place %(rank)s of %(size)s with %(sp)s SP. %(fate)s"
)
_UP = gettext_noop("You go up to %(division)s!")
_DOWN = gettext_noop("You go down to %(division)s.")
_STAY = gettext_noop("You stay in %(division)s.")
_SHORT = gettext_noop("You stay in %(division)s: in a group this small, promotion and prizes take %(sp)s SP.")
_CHIPS = gettext_noop("%(fate)s Your prize is %(chips)s chips.")
_CHAMPION = gettext_noop(
    "%(fate)s Your prize is %(chips)s chips, the title “%(title)s” and VIP (days: %(days)s)."
)


def tell(standings: Mapping[Group, list[Standing]], now: datetime) -> None:
    drafts = []
    for group, rows in standings.items():
        url, key = group.get_absolute_url(), f"league:{group.week_id}:{group.family}"
        shared = {"game": _name(Family(group.family)), "division": _name(Division(group.division))}
        for standing in (row for row in rows if not row.has_left):
            own = {"rank": standing.rank, "size": len(rows), "sp": standing.membership.sp}
            params: Params = {**shared, **own, "fate": _with_prize(_fate(standing), standing.prize)}
            drafts.append(Draft(standing.membership.user_id, _FINISHED, params, url, key=key))
    notices.send_many(drafts, now)


def _fate(standing: Standing) -> Phrase:
    if standing.sp_short:
        return Phrase(_SHORT, {"division": _name(standing.division), "sp": SMALL_GROUP_SP})
    template = _UP if standing.goes_up else _DOWN if standing.goes_down else _STAY
    return Phrase(template, {"division": _name(standing.next_division)})


def _with_prize(fate: Phrase, prize: Prize) -> Phrase:
    if prize.title:
        title = _phrase(title_text(prize.title))
        return Phrase(_CHAMPION, {"fate": fate, "chips": prize.chips, "title": title, "days": prize.vip_days})
    return Phrase(_CHIPS, {"fate": fate, "chips": prize.chips}) if prize.chips else fate


@cache
def _name(choice: Family | Division) -> Phrase:
    return _phrase(choice.label)


def _phrase(label: object) -> Phrase:
    """A lazily translated name, in the English by which the reader's catalogue knows it."""
    with translation.override(None):
        return Phrase(str(label))
