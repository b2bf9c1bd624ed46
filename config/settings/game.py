"""Settings for play: the clocks and the bots' labels."""

from config.settings.environment import env

# Overrides of `tables.timing.Timing`, in seconds: "turn=40,fill=5".
TABLE_TIMING = env.str("ISTAKA_TIMING", default="")
# Whether bots are marked as such at public tables too.
LABEL_BOTS = env.bool("ISTAKA_LABEL_BOTS", default=False)
