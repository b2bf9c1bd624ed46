from tables.models.careers import Career, Family, Rated, Rewards
from tables.models.history import Hand, LoggedMove, Mover
from tables.models.seat import Control, Layout, Seat
from tables.models.site import Pulse, Queue
from tables.models.table import Clock, Kind, Status, Table

__all__ = [
    "Career",
    "Clock",
    "Control",
    "Family",
    "Hand",
    "Kind",
    "Layout",
    "LoggedMove",
    "Mover",
    "Pulse",
    "Queue",
    "Rated",
    "Rewards",
    "Seat",
    "Status",
    "Table",
]
