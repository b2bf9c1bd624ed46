"""How long a hand in play has still to go."""

from datetime import timedelta

# Until a hand has shown its own pace, it is taken to have had this many draws at the usual one.
USUAL_DRAWS = 3
USUAL_PACE = timedelta(seconds=4.5)
# A hand with a short stock nearly always runs to its end. One with a long stock is finished about half way.
SHORT_STOCK = 20
SHARE_OF_SHORT = 0.9
SHARE_OF_LONG = 0.5


def time_left(elapsed: timedelta, stock_dealt: int, stock: int) -> timedelta:
    pace = (elapsed + USUAL_DRAWS * USUAL_PACE) / (stock_dealt - stock + USUAL_DRAWS)
    return pace * (1 + stock * (SHARE_OF_SHORT if stock_dealt <= SHORT_STOCK else SHARE_OF_LONG))
