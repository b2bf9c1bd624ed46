"""`{% emblem club %}`, and the whole address of a club's link."""

from django import template
from django.http import HttpRequest

from accounts.clubs import emblems
from accounts.models import Club, ClubLink
from accounts.plumbing.links import for_others

register = template.Library()
register.simple_tag(emblems.draw, name="emblem_of")


@register.simple_tag
def emblem(club: Club) -> str:
    return emblems.draw(club.emblem)


@register.simple_tag
def address_of(request: HttpRequest, link: ClubLink) -> str:
    return for_others(request, link.get_absolute_url())
