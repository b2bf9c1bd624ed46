"""Clubs, their people, their links and announcements, and requests to join the group Organisers."""

import secrets

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models.user import User

LONGEST_NAME = 40
LONGEST_TEXT = 500


def new_token() -> str:
    """Eighty bits, in characters that can be typed from a poster."""
    return "".join(secrets.choice("abcdefghijkmnpqrstuvwxyz23456789") for _letter in range(16))


def usual_rules() -> dict[str, str]:
    return {"preset": "101"}


class Club(models.Model):
    class Access(models.TextChoices):
        OPEN = "open", pgettext_lazy("club", "Open")
        APPROVAL = "approval", pgettext_lazy("club", "By approval")
        INVITATION = "invitation", pgettext_lazy("club", "By invitation")

    name = models.CharField(_("name"), max_length=LONGEST_NAME)
    # For search. Names need not be unique: that would tell a stranger which closed clubs there are.
    name_key = models.CharField(max_length=4 * LONGEST_NAME, editable=False, db_default="")
    description = models.CharField(_("description"), max_length=LONGEST_TEXT, blank=True)
    emblem = models.CharField(_("emblem"), max_length=40, default="shield-tile-teal")
    access = models.CharField(_("who may join"), max_length=12, choices=Access, default=Access.APPROVAL)
    rules = models.JSONField(_("rules"), default=usual_rules)
    turn_seconds = models.PositiveSmallIntegerField(null=True, blank=True)
    founded_at = models.DateTimeField(_("founded"))
    # Once it is shut, its members can look back at what they played, and nothing else.
    shut_at = models.DateTimeField(_("closed down"), null=True, blank=True)

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = _("clubs")
        default_permissions = ["view"]
        permissions = [("moderate_club", "Can rename and close clubs")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.pk])

    @property
    def is_open(self) -> bool:
        return self.access == self.Access.OPEN and self.shut_at is None


class ClubMember(models.Model):
    class Role(models.TextChoices):
        OWNER = "owner", pgettext_lazy("club", "Owner")
        ORGANISER = "organiser", pgettext_lazy("club", "Organiser")
        MEMBER = "member", pgettext_lazy("club", "Member")

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="club_memberships")
    role = models.CharField(max_length=12, choices=Role, default=Role.MEMBER)
    joined_at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["club", "user"], name="one_club_membership"),
            models.UniqueConstraint(fields=["club"], condition=Q(role="owner"), name="one_club_owner"),
        ]

    def __str__(self) -> str:
        return f"{self.user_id} in {self.club_id}"


class ClubOutsider(models.Model):
    """Where somebody who is not a member stands with a club."""

    class State(models.TextChoices):
        ASKING = "asking"
        REFUSED = "refused"
        INVITED = "invited"
        DECLINED = "declined"
        REMOVED = "removed"

    club = models.ForeignKey(Club, models.CASCADE, related_name="outsiders", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    state = models.CharField(max_length=12, choices=State)
    invited_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    since = models.DateTimeField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_club_outsider")]

    def __str__(self) -> str:
        return f"{self.user_id} {self.state} at {self.club_id}"


class ClubLink(models.Model):
    """Whoever holds it may join. To revoke it is to delete it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="links", db_index=False)
    token = models.CharField(max_length=16, unique=True, default=new_token)
    # The page to which it leads on, such as an event's, and what that is called. Empty for the club's own.
    path = models.CharField(max_length=200, blank=True)
    title = models.CharField(max_length=200, blank=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["club", "path"], name="one_club_link_a_page")]

    def __str__(self) -> str:
        return f"A link of {self.club_id}"

    def get_absolute_url(self) -> str:
        return reverse("club_link", args=[self.token])


class ClubArrival(models.Model):
    """The link by which an account was made, until its first sign-in, which may be in another browser."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    token = models.CharField(max_length=16)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"The arrival of {self.user_id}"


class ClubAnnouncement(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="announcements")
    author = models.ForeignKey(User, models.CASCADE, related_name="+")
    text = models.CharField(max_length=LONGEST_TEXT)
    posted_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Announcement {self.pk}"


class OrganiserRequest(models.Model):
    """A member's latest request to join the group Organisers."""

    class Status(models.TextChoices):
        OPEN = "open", _("Open")
        GRANTED = "granted", _("Granted")
        REFUSED = "refused", _("Refused")

    user = models.OneToOneField(User, models.CASCADE, related_name="+", verbose_name=_("player"))
    text = models.CharField(_("text"), max_length=LONGEST_TEXT)
    sent_at = models.DateTimeField(_("sent"))
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.OPEN)
    answer = models.CharField(_("answer"), max_length=LONGEST_TEXT, blank=True)
    answered_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = _("request to organise")
        verbose_name_plural = _("requests to organise")
        default_permissions = ["view"]

    def __str__(self) -> str:
        return gettext("Request %(number)d") % {"number": self.pk}

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN
