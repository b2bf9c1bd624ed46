from typing import Protocol

from django import template
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html

from accounts import mail
from accounts.models import User
from accounts.parts import Sight
from accounts.social.friends import Relation, relations
from accounts.social.inbox import Inbox, inboxes
from accounts.standing.breaks import when_it_ends
from accounts.views import mail_state

register = template.Library()


class Wearer(Protocol):
    """A user, or a seat."""

    face: str
    frame: str


@register.simple_tag
def avatar(person: Wearer) -> str:
    return avatar_of(person.face, person.frame)


@register.simple_tag
def avatar_of(face: str, frame: str = "") -> str:
    html = '<span class="avatar" data-face="{}" data-frame="{}" aria-hidden="true"></span>'
    return format_html(html, face, frame)


@register.simple_tag
def inbox_for(user: User) -> Inbox:
    return inboxes([user.pk], timezone.now())[user.pk]


@register.filter
def as_part(sight: Sight, name: str) -> str:
    return sight.attributes(name)


@register.simple_tag
def relation_to(user: User, person: User) -> Relation:
    return relations(user, [person])[person.pk]


@register.filter
def is_vip(user: User) -> bool:
    return user.is_vip(timezone.now())


@register.simple_tag
def word_on_break(user: object) -> str:
    return when_it_ends(user) if isinstance(user, User) and user.is_on_break(timezone.now()) else ""


@register.simple_tag
def last_mail_state(request: HttpRequest) -> mail.State:
    return mail.last_state(request.session, timezone.now())


@register.filter
def mail_part(state: mail.State) -> str:
    return mail_state.sight_of(state).attributes("mail")
