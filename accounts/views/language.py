"""The language switch."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from accounts import languages
from accounts.models import User


@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    if isinstance(request.user, User):
        languages.remember(request.user, request.POST.get("language"))
    return set_language(request)
