from django import template
from django.template.loader import render_to_string
from django.utils import timezone

from accounts.reach import choices

register = template.Library()


@register.simple_tag(takes_context=True)
def offer_to_tell(context: template.Context, name: str) -> str:
    """For a page that knows its reader to be a member."""
    request, offer = context["request"], choices.OFFERS[name]
    user, now = request.user, timezone.now()
    if (
        user.is_on_break(now)
        or user.is_shut_out(now)
        or not choices.is_to_be_asked(user, request.session, offer)
    ):
        return ""
    shown = {"name": name, "question": offer.question, "can_mail": bool(choices.mail_address(user))}
    return render_to_string("reach/offer.html", shown, request)
