"""The dashboard's figures, counted another way: row by row, and hands from the matches' records."""

from collections import Counter, defaultdict
from datetime import timedelta
from statistics import median_low

from django.utils.timezone import localdate

from accounts.models import Report, User
from economy.models import Entry
from tables.models import Table
from tables.store.records import record_of


def recount(today):
    """The headline of each figure, for a site whose whole past is on the page."""
    users = list(User.objects.all())
    first = {user.pk: localdate(user.guest_since or user.date_joined) for user in users}
    days_of = defaultdict(set)
    for user in users:
        times = (user.guest_since, user.date_joined, user.last_seen)
        days_of[user.pk] |= {localdate(time) for time in times if time}
    hands, with_company, shared, waits = Counter(), 0, 0, []
    for table in Table.objects.filter(status="finished"):
        played = sum("totals" in hand for hand in record_of(table)["hands"])
        people = [seat for seat in table.seats.all() if seat.user_id]
        hands[table.title] += played
        with_company += played * table.policy.has_company
        shared += played * (len(people) > 1)
        for seat in people:
            days_of[seat.user_id].add(localdate(table.ended_at))
            if seat.waiting_since:
                waits.append(round((table.started_at - seat.waiting_since).total_seconds()))
    house = [entry.amount for entry in Entry.objects.all() if entry.account.name.startswith("house:")]

    def share(part, whole):
        return f"{round(100 * part / whole)}% ({part} of {whole})"

    def back_after(days):
        due = {pk: day + timedelta(days) for pk, day in first.items() if day + timedelta(days) <= today}
        return share(sum(day in days_of[pk] for pk, day in due.items()), len(due))

    made, burned = -sum(min(each, 0) for each in house), sum(max(each, 0) for each in house)
    headlines = {
        "People by day": f"{sum(today in days for days in days_of.values())} today",
        "Sign-ups": str(sum(not user.is_guest for user in users)),
        "Guests who became members": str(sum(bool(user.guest_since) for user in users)),
        "Back after a day": back_after(1),
        "Back after a week": back_after(7),
        "Hands by game": str(hands.total()),
        "Hands with two or more people": share(shared, with_company),
        "The wait for a deal": f"{median_low(waits)} s",
        "Chips made and burned": f"+{made:,} / −{burned:,}",
        "Open reports": str(sum(report.is_open for report in Report.objects.all())),
    }
    people_by_day = Counter(day for days in days_of.values() for day in days)
    return headlines, hands, people_by_day
