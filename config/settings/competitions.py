"""Settings for leagues."""

# What a group's best win, in each division from the lowest up: chips for the first three places, and days
# of VIP for the first.
LEAGUE_CHIPS = [(1000, 600, 300), (1500, 900, 450), (2500, 1500, 750), (4000, 2400, 1200), (6000, 3600, 1800)]
LEAGUE_VIP_DAYS = [1, 2, 3, 5, 7]
