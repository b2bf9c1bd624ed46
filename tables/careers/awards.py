from datetime import datetime

from tables.models import Seat, Table


def award_match(table: Table, seats: list[Seat], now: datetime) -> None:
    pass
