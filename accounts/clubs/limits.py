"""A club's limits: above what a real group needs, and too low for reaching strangers."""

from datetime import timedelta

from accounts.plumbing.rates import Rate

_DAY = 24 * 3600

MOST_OWNED = 5
MOST_JOINED = 30
MOST_MEMBERS = 2000
ANNOUNCEMENTS_KEPT = 20
# A request, an invitation and a no to either all last this long.
ANSWER_LASTS = timedelta(days=30)

# An announcement counts against its club, and the others against the member.
FOUNDINGS = Rate("club-foundings", times=5, seconds=_DAY)
ANNOUNCEMENTS = Rate("club-announcements", times=10, seconds=_DAY)
INVITATIONS = Rate("club-invitations", times=50, seconds=_DAY)
REQUESTS = Rate("club-requests", times=20, seconds=_DAY)
# Attempts at a club's link, for an IP address: a whole café, who each mistype a few times.
SIGN_UPS = (Rate("club-sign-ups", times=120, seconds=60), Rate("club-sign-ups-hour", times=300, seconds=3600))

FIGURES = {
    "owned": MOST_OWNED,
    "joined": MOST_JOINED,
    "members": MOST_MEMBERS,
    "announcements": ANNOUNCEMENTS.times,
    "invitations": INVITATIONS.times,
}
