"""How long a hand in play has still to go. The figures are those of hands between Medium bots."""

from datetime import timedelta

# Until a hand has shown its own pace, it is taken to have had a few draws at the usual one.
FIRST_DRAWS = 3
USUAL_PACE = timedelta(seconds=4.5)
# A hand is finished after about this many draws, or a few more, unless it is near the stock's end by then.
USUAL_DRAWS = 22
FEW_MORE = 6
SHARE_OF_STOCK = 0.85


def time_left(elapsed: timedelta, stock_dealt: int, stock: int) -> timedelta:
    drawn = stock_dealt - stock
    pace = (elapsed + FIRST_DRAWS * USUAL_PACE) / (drawn + FIRST_DRAWS)
    return pace * (0.5 + min(SHARE_OF_STOCK * stock, max(USUAL_DRAWS - drawn, FEW_MORE)))
