"""Serves a listed page at each language's address, and marks every other page `noindex`."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.utils import translation

from config.search import pages


class SearchMiddleware:
    """Whatever comes after it sees the plain address, so no route, link or check is needed twice."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if pages.split(f"{request.path}/")[0]:
            return HttpResponsePermanentRedirect(request.get_full_path(force_append_slash=True))
        request.META["ISTAKA_ADDRESS"] = request.path
        own, path = pages.split(request.path_info)
        if own:
            request.path = request.path_info = path
        usual, has_chosen = translation.get_language(), settings.LANGUAGE_COOKIE_NAME in request.COOKIES
        # What a page fetches for itself is in its language. So is where it leads, unless one was chosen.
        is_fetched = "X-Fragment" in request.headers or request.headers.get("Sec-Fetch-Dest") == "script"
        carried = _language_of_referrer(request) if is_fetched or not has_chosen else ""
        request.LANGUAGE_CODE = own or carried or usual
        translation.activate(request.LANGUAGE_CODE)

        response = self.get_response(request)

        if path not in pages.listed():
            response["X-Robots-Tag"] = "noindex"
        if settings.LANGUAGE_COOKIE_NAME in response.cookies:
            _leave_languages_address(response)
        elif carried and carried != usual and not has_chosen:
            response.set_cookie(
                settings.LANGUAGE_COOKIE_NAME,
                carried,
                max_age=settings.LANGUAGE_COOKIE_AGE,
                secure=settings.LANGUAGE_COOKIE_SECURE,
                samesite="Lax",
            )
        return response


def _language_of_referrer(request: HttpRequest) -> str:
    referrer = request.headers.get("Referer", "").partition("?")[0]
    host, slash, path = referrer.partition("://")[2].partition("/")
    language = pages.split(slash + path)[0]
    return language if language and host == request.headers.get("Host") else ""


def _leave_languages_address(response: HttpResponse) -> None:
    """The language switch must not lead back to an address that would overrule it."""
    path, mark, query = response.get("Location", "").partition("?")
    language, plain = pages.split(path)
    if language:
        response["Location"] = plain + mark + query
