from django.core import signing
from django.urls import reverse

from accounts import friends
from tests.accounts.people import member
from tests.tournaments.hall import Event, letters_to
from tournaments import entering, invitations, progress, rulings
from tournaments.models import Invitation, Repeat, Tournament

ADDRESS = "secret@example.com"


def faults(event, text):
    return [line.fault for line in invitations.preview(event.row, event.organiser, text.encode())]


def test_inviting_an_address_does_not_tell_the_organiser_whose_it_is(world, client):
    event, user = Event(world, by_invitation=True), member("Gizli", email=ADDRESS)
    page = reverse("tournament_invitations", args=[event.pk])
    client.force_login(event.organiser)
    ticket = client.post(page, {"names": ADDRESS}).context["ticket"]
    assert signing.loads(ticket, salt=f"tournaments.invitations:{event.pk}") == [ADDRESS]
    listed = client.post(reverse("tournament_invite", args=[event.pk]), {"ticket": ticket}, follow=True).text
    assert ADDRESS in listed
    assert "Gizli" not in listed
    assert faults(event, f"Gizli\n{ADDRESS}") == ["", "Invited already."]
    event.do(invitations.invite, event.organiser, [user.pk])
    assert len(letters_to(user)) == 1
    event.do(entering.register, user)


def test_no_fault_links_an_address_to_a_name_or_a_block(world):
    event, user, _other = Event(world), member("Gizli", email=ADDRESS), member("Başka")
    friends.block(event.organiser, user, world.now)
    assert faults(event, f"Name;Email\nGizli;\nBaşka;{ADDRESS}") == ["You cannot invite this member.", ""]
    assert event.do(invitations.invite, event.organiser, [ADDRESS]) == 1
    assert letters_to(user) == []


def test_a_block_stops_the_invitations_of_a_series(world):
    event, user = Event(world, repeat=Repeat.DAILY), member()
    event.do(invitations.invite, event.organiser, [user.pk])
    friends.block(user, event.organiser, world.now)
    event.rule(rulings.cancel)
    world.traveller.move_to(Tournament.objects.exclude(pk=event.pk).get().opens_at)
    progress.advance(world.now)
    assert not Invitation.objects.filter(is_sent=False).exists()
    assert len(letters_to(user)) == 1


def test_an_invitation_is_revoked_and_any_other_number_changes_nothing(world, client):
    event = Event(world)
    event.do(invitations.invite, event.organiser, [member().pk])
    client.force_login(event.organiser)
    for number, left in ((10**30, 1), (Invitation.objects.get().pk, 0)):
        assert client.post(reverse("tournament_revoke", args=[event.pk, number])).status_code == 302
        assert Invitation.objects.count() == left
