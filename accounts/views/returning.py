"""Sending a user back to the page that they came from."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme


def go_back(request: HttpRequest, otherwise: str) -> HttpResponse:
    """Redirect to `next` if that is a path on this site."""
    path = request.POST.get("next") or request.GET.get("next", "")
    if path.startswith("/") and path.isprintable() and url_has_allowed_host_and_scheme(path, None):
        return HttpResponseRedirect(path)
    return redirect(otherwise)
