"""The ladder, and what a place in a group is worth."""

from dataclasses import dataclass
from math import ceil

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

GROUP_SIZE = 30
COUNTED_MATCHES = 20
# A group of fewer is small. Being ahead of so few shows little, so its leaders need a score as well.
SMALL_GROUP = 10
SMALL_GROUP_SP = 60


class Division(models.IntegerChoices):
    BRONZE = 1, _("Bronze")
    SILVER = 2, _("Silver")
    GOLD = 3, _("Gold")
    EMERALD = 4, _("Emerald")
    DIAMOND = 5, _("Diamond")

    @property
    def slug(self) -> str:
        return self.name.lower()


@dataclass(frozen=True, slots=True)
class Prize:
    chips: int = 0
    vip_days: int = 0
    title: str = ""

    def __bool__(self) -> bool:
        return bool(self.chips or self.vip_days or self.title)


@dataclass(frozen=True, slots=True)
class Zones:
    """What is at stake in a group of some size."""

    division: Division
    size: int

    @property
    def is_small(self) -> bool:
        return self.size < SMALL_GROUP

    @property
    def leaders(self) -> int:
        return ceil(self.size / 5)

    @property
    def up(self) -> int:
        return 0 if self.division is max(Division) else self.leaders

    @property
    def down(self) -> int:
        return 0 if self.division is min(Division) else self.size // 6

    @property
    def least_sp(self) -> int:
        """The score without which nobody goes up or wins a prize."""
        return SMALL_GROUP_SP if self.is_small else 1

    @property
    def prizes(self) -> list[Prize]:
        """By place, from the first."""
        share = 2 if self.is_small else 1
        first, *others = (chips // share for chips in settings.LEAGUE_CHIPS[self.division - 1])
        days = ceil(settings.LEAGUE_VIP_DAYS[self.division - 1] / share)
        return [Prize(first, days, f"{self.division.slug}-champion"), *map(Prize, others)][: self.leaders]

    def next_division(self, rank: int, sp: int) -> Division:
        if rank <= self.up and sp >= self.least_sp:
            return Division(self.division + 1)
        return Division(self.division - 1) if rank > self.size - self.down else self.division

    def sp_short(self, rank: int, sp: int) -> int:
        """What a leader still needs for the place to bring anything."""
        return max(self.least_sp - sp, 0) if self.is_small and rank <= self.leaders else 0

    def prize(self, rank: int, sp: int) -> Prize:
        if rank > self.leaders or sp < self.least_sp:
            return Prize()
        return dict(enumerate(self.prizes, 1)).get(rank, Prize())
