"""Running tables: each hand is a match of its own, and a company of people moves from one to the next.

Whoever waits for a deal sits at a waiting table. `arriving` seats them, `policy` says which of those tables
merge and when each deals, and `matchmaker` carries that out.
"""
