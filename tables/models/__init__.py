"""The rows: tables, seats and their history, careers, talk, reviews, flags, and the site's own faults."""

from tables.models import daily, fairplay, review, talk
from tables.models.careers import Career, Family, Rated, Rewards
from tables.models.faults import Damage, Outage
from tables.models.history import Hand, LoggedMove, Mover, PackedMatch
from tables.models.rule_sets import RuleSet
from tables.models.seat import Control, Layout, Seat
from tables.models.site import Dispatch, Lock, Pulse
from tables.models.table import Clock, Status, Table

__all__ = [
    "Career",
    "Clock",
    "Control",
    "Damage",
    "Dispatch",
    "Family",
    "Hand",
    "Layout",
    "Lock",
    "LoggedMove",
    "Mover",
    "Outage",
    "PackedMatch",
    "Pulse",
    "Rated",
    "Rewards",
    "RuleSet",
    "Seat",
    "Status",
    "Table",
    "daily",
    "fairplay",
    "review",
    "talk",
]
