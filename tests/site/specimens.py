"""A row of everything that the admin lists or that an address can name."""

from datetime import date, timedelta
from itertools import count

from allauth.account.models import EmailAddress
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from allauth.socialaccount.models import SocialAccount
from django.contrib.auth.models import Group as RightsGroup
from django.utils import timezone

from accounts.clubs import organising
from accounts.moderation import appeals, queue
from accounts.moderation.sanctions import Kind
from config.models import Banner, Enquiry
from leagues.models import Group, Membership, Week
from tables.models.talk import FilteredWord
from tests.accounts.moderation.staff import DAY, report
from tests.accounts.people import member
from tests.economy.books import member_with
from tests.support.clubs import make_club
from tests.tables.fairplay.histories import feeding, note_matches
from tournaments.models import Act, Entry, Participant, Tournament

_numbers = count(1)


def add_specimens(world):
    """The rows belong to new users each time, so that a list which asks for each row's user shows it."""
    number, now = next(_numbers), timezone.now()
    player, moderator = member_with(1000), member(is_staff=True)
    RightsGroup.objects.create(name=f"Group {number}")
    EmailAddress.objects.create(user=player, email=player.email)
    SocialAccount.objects.create(user=player, provider="google", uid=str(number))
    TOTP.activate(player, generate_totp_secret())
    FilteredWord.objects.create(word="zz" + "".join(chr(ord("a") + int(digit)) for digit in str(number)))
    make_club(player, name=f"Club {number}")
    organising.ask(player, "A cup", now)
    Banner.objects.create(text_tr="Çay", text_en="Tea", ends_at=now + DAY)
    Enquiry.objects.create(user=player, language="en", text="Hello", sent_at=now)

    [seated] = world.public_match([player], tier="rookie")
    filed = report(player, subject=f"table:{seated.table_id}")
    queue.settle(moderator, filed.pk, queue.Verdict(True, "", Kind.WARNING, DAY, "Rude"), now)
    appeals.appeal(filed.sanctions.get(), "I was not", now)
    queue.claim(moderator, report(player, subject=f"table:{seated.table_id}").pk, now)
    note_matches(player, member(), range(6), feeding(10, 10))

    week = Week.objects.create(monday=date(2020, 1, 6) + timedelta(weeks=number), stage=Week.Stage.CLOSED)
    group = Group.objects.create(week=week, family="okey", division=1, number=1, is_settled=True)
    Membership.objects.create(user=player, family="okey", week=week, group=group, rank=1, next_division=1)

    start = now + 2 * DAY
    event = Tournament.objects.create(
        name=f"Cup {number}",
        rules={"preset": "classic"},
        shares=[100],
        zone="UTC",
        opens_at=now,
        starts_at=start,
        planned_at=start,
    )
    entry = Entry.objects.create(tournament=event, status=Entry.status.field.choices[0][0], entered_at=now)
    Participant.objects.create(tournament=event, entry=entry, user=player)
    Act.objects.create(
        tournament=event, kind=Act.Kind.values[0], at=now, round=0, author=moderator, entry=entry
    )
    return player
