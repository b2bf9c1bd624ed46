"""Pages for getting in."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.gate import Barred
from accounts.guests import admit


@require_POST
def guest(request: HttpRequest) -> HttpResponse:
    try:
        admit(request)
    except Barred as refusal:
        messages.error(request, str(refusal))
    return redirect("lobby")
