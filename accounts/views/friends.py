"""The friends page, its buttons, and the invitations that appear on every page."""

from dataclasses import dataclass
from datetime import datetime

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from accounts.gate import MemberRequest, member_required
from accounts.models import Block, Friendship, User
from accounts.plumbing.providers import ask_each
from accounts.plumbing.refusals import Refused
from accounts.social import friends
from accounts.social.friends import Relation
from accounts.social.invitations import accept, decline
from accounts.standing.online import is_online
from accounts.views.returning import go_back

LONGEST_SEARCH = 40
MOST_MET = 20


@dataclass(frozen=True, slots=True)
class Row:
    person: User
    relation: Relation
    is_online: bool


@require_GET
@member_required
def friends_page(request: MemberRequest) -> HttpResponse:
    user, now = request.user, timezone.now()
    search = request.GET.get("q", "").strip()[:LONGEST_SEARCH]
    found = friends.find_members(search, user)
    known = _known_to(user)
    met = _lately_met(user, now)
    relations = friends.relations(user, [*found, *known, *met])

    def row(person: User) -> Row:
        relation = relations[person.pk]
        return Row(person, relation, relation is Relation.FRIEND and is_online(person, now))

    rows = sorted(map(row, known), key=lambda each: (not each.is_online, each.person.name_key))
    lists = {kind.value: [each for each in rows if each.relation is kind] for kind in Relation}
    context = {"search": search, "found": list(map(row, found)), "met": list(map(row, met)), **lists}
    return render(request, "accounts/friends.html", context)


def _lately_met(user: User, now: datetime) -> list[User]:
    blocked = friends.blocked_with(user.pk)
    ids = dict.fromkeys(pk for met in ask_each("LATELY_MET", user, now) for pk in met if pk not in blocked)
    people = User.objects.filter(is_active=True, is_banned=False).in_bulk(ids)
    return [people[pk] for pk in ids if pk in people][:MOST_MET]


def _known_to(user: User) -> list[User]:
    asked = Friendship.objects.filter(sender=user).values("recipient")
    asked_by = Friendship.objects.filter(recipient=user).values("sender")
    blocked = Block.objects.filter(blocker=user).values("blocked")
    return list(User.objects.filter(pk__in=asked.union(asked_by, blocked), is_active=True, is_banned=False))


@require_POST
@member_required
def befriend(request: MemberRequest, person_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=person_id)
    try:
        friendship = friends.befriend(request.user, person, timezone.now())
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        text = _("You and %(name)s are friends.") if friendship.accepted_at else _("You have asked %(name)s.")
        messages.success(request, text % {"name": person.username})
    return go_back(request, "friends")


@require_POST
@member_required
def unfriend(request: MemberRequest, person_id: int) -> HttpResponse:
    friends.unfriend(request.user, get_object_or_404(User, pk=person_id))
    return go_back(request, "friends")


@require_POST
@login_required
def block(request: MemberRequest, person_id: int) -> HttpResponse:
    """Open to guests too, as is `unblock`."""
    person = get_object_or_404(User, pk=person_id, is_deleted=False, is_banned=False)
    try:
        friends.block(request.user, person, timezone.now())
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, _("You have blocked %(name)s.") % {"name": person.shown_name})
    return go_back(request, "lobby" if request.user.is_guest else "friends")


@require_POST
@login_required
def unblock(request: MemberRequest, person_id: int) -> HttpResponse:
    friends.unblock(request.user, get_object_or_404(User, pk=person_id))
    return go_back(request, "lobby" if request.user.is_guest else "friends")


@require_POST
@member_required
def accept_invitation(request: MemberRequest, invitation_id: int) -> HttpResponse:
    if url := accept(request.user, invitation_id, timezone.now()):
        return HttpResponseRedirect(url)
    messages.error(request, _("That invitation has ended."))
    return go_back(request, "lobby")


@require_POST
@member_required
def decline_invitation(request: MemberRequest, invitation_id: int) -> HttpResponse:
    decline(request.user, invitation_id, timezone.now())
    return HttpResponse() if "HX-Request" in request.headers else go_back(request, "lobby")
