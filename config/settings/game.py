"""Settings for play: the clocks, the bots' labels and the sockets."""

from config.settings.environment import env

# Overrides of `tables.timing.Timing`, in seconds: "turn=40,fill=5".
TABLE_TIMING = env.str("ISTAKA_TIMING", default="")
# Whether bots are marked as such at public tables too.
LABEL_BOTS = env.bool("ISTAKA_LABEL_BOTS", default=False)
# How many sockets one address may hold in one web process, and open in 20 seconds.
SOCKETS_PER_ADDRESS = env.int("ISTAKA_SOCKETS_PER_ADDRESS", default=200)
