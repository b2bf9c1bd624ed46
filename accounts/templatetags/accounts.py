from django import template
from django.utils import timezone

from accounts.friends import Relation, relations
from accounts.inbox import Inbox, inbox_of
from accounts.models import User

register = template.Library()


@register.simple_tag
def inbox_for(user: User) -> Inbox:
    return inbox_of(user, timezone.now())


@register.simple_tag
def relation_to(user: User, person: User) -> Relation:
    return relations(user, [person])[person.pk]


@register.filter
def is_vip(user: User) -> bool:
    return user.is_vip(timezone.now())
