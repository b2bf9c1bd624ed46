"""Settings for play: the clocks, the bots' labels and the sweep."""

from typing import Any

from config.settings.environment import env

# Overrides of `tables.timing.Timing`, in seconds: "turn=40,fill=5".
TABLE_TIMING = env.str("ISTAKA_TIMING", default="")
# Whether bots are marked as such at public tables too.
LABEL_BOTS = env.bool("ISTAKA_LABEL_BOTS", default=False)

# Called with (table, now) once a match has finished or been voided; see `tables.outbox`.
ON_MATCH_ENDED: list[str] = []
# Called with (user, now) before a player sits with other people. Each returns why not, or an empty text.
SITTING_CHECKS: list[str] = []

CELERY_BEAT_SCHEDULE: dict[str, dict[str, Any]] = {
    "sweep-tables": {"task": "tables.tasks.sweep", "schedule": 0.5},
    "deliver-outbox": {"task": "tables.tasks.deliver_outbox", "schedule": 1},
}
