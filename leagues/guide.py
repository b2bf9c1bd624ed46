"""The figures behind `leagues/how.html` and `leagues/prizes.html`, which the guide shows too."""

from typing import Any

from django.utils import timezone

from leagues import divisions
from leagues.divisions import Division, Zones


def figures() -> dict[str, Any]:
    return {
        "ladder": [Zones(division, divisions.GROUP_SIZE) for division in Division],
        "limits": divisions,
        "zone": timezone.get_default_timezone_name(),
    }
