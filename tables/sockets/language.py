"""The language of a socket, chosen as for a page: its address's, the user's choice, then the browser's."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.http import HttpRequest, QueryDict
from django.utils.translation import get_language_from_request


def language_of(scope: Mapping[str, Any]) -> str:
    asked = QueryDict(scope.get("query_string")).get("language", "")
    if asked in dict(settings.LANGUAGES):
        return asked
    request = HttpRequest()
    request.COOKIES = scope.get("cookies", {})
    request.META["HTTP_ACCEPT_LANGUAGE"] = (
        dict(scope["headers"]).get(b"accept-language", b"").decode("latin-1")
    )
    return get_language_from_request(request)
