"""Handing over what a week's leaders have won."""

from collections.abc import Mapping
from datetime import datetime

from accounts.vip import grant_vip_to_each
from economy import ledger, shop
from economy.ledger import Grant
from economy.models import Transfer
from leagues.models import Group
from leagues.standings import Standing


def give(standings: Mapping[Group, list[Standing]], now: datetime) -> None:
    """In the transaction that settles the groups. VIP runs from `now`, so that a late rollover costs none."""
    grants, titles, vip_days = [], [], {}
    for group, rows in standings.items():
        for standing in (row for row in rows if row.prize):
            user_id, prize = standing.membership.user_id, standing.prize
            key = f"league:{group.week_id}:{group.family}:{user_id}"
            grants.append(Grant(user_id, prize.chips, key, group.get_absolute_url()))
            if prize.title:
                titles.append((user_id, prize.title))
            if prize.vip_days:
                vip_days[user_id] = prize.vip_days
    ledger.grant_each(Transfer.Kind.LEAGUE, ledger.LEAGUES, grants, now)
    grant_vip_to_each(vip_days, now)
    shop.award_each(titles)
