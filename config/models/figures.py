"""The dashboard's rows. They are sums, so they outlive the people whom they count."""

from django.db import models


class Figures(models.Model):
    """One day in the site's zone. The latest row is the one that the worker is adding to."""

    day = models.DateField(primary_key=True)
    counted_to = models.DateTimeField()

    people = models.PositiveIntegerField(default=0)
    # None for a day on which no head was counted.
    most_online = models.PositiveIntegerField(null=True)
    # Of the day's people, those who first came today, yesterday, and seven days ago.
    newcomers = models.PositiveIntegerField(default=0)
    back_after_day = models.PositiveIntegerField(default=0)
    back_after_week = models.PositiveIntegerField(default=0)
    sign_ups = models.PositiveIntegerField(default=0)
    former_guests = models.PositiveIntegerField(default=0)

    # By preset.
    hands = models.JSONField(default=dict)
    # The hands at which other people could have sat, and those at which they did.
    open_hands = models.PositiveIntegerField(default=0)
    shared_hands = models.PositiveIntegerField(default=0)
    # For each whole number of seconds, how many waited that long for a deal.
    waits = models.JSONField(default=dict)

    chips_made = models.PositiveBigIntegerField(default=0)
    chips_burned = models.PositiveBigIntegerField(default=0)
    open_reports = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name_plural = "figures"
        default_permissions = ["view"]
        permissions = [("run_site", "Can see the launch checklist, test mail, and hear of faults")]

    def __str__(self) -> str:
        return f"Figures of {self.day}"


class Visit(models.Model):
    """Lets a day count each person once, and goes when that day has been summed."""

    day = models.DateField()
    # A user's id. It is no foreign key, so that removing a guest takes nothing from the count.
    person = models.PositiveBigIntegerField()
    days_since_first = models.IntegerField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["day", "person"], name="one_visit_a_day")]

    def __str__(self) -> str:
        return f"A visit on {self.day}"


class Headcount(models.Model):
    """The people online in a quarter of an hour, counted once a minute."""

    quarter = models.DateTimeField(primary_key=True)
    most = models.PositiveIntegerField()
    latest = models.PositiveIntegerField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.most} online at {self.quarter}"
