from typing import Any

from django import template
from django.templatetags.static import static

from config.search import pages
from config.search.previews import PREVIEWS, Preview

register = template.Library()


@register.simple_tag(takes_context=True)
def how_found(context: template.Context) -> dict[str, Any]:
    """For `search/head.html`. It is empty for a page that is neither listed nor has a preview."""
    request = context.get("request")
    if request is None or request.resolver_match is None:
        return {}
    name = request.resolver_match.view_name
    if page := pages.listed().get(request.path_info):
        title, description = page.worded()
        preview: Preview | None = Preview(title, description, "daily" if name == "daily" else "site")
    else:
        key, make = PREVIEWS.get(name, ("", None))
        preview = make(context[key]) if make and context.get(key) else None
    if preview is None:
        return {}
    origin = pages.origin(request)
    return {
        "page": page,
        "preview": preview,
        "origin": origin,
        "address": origin + request.META["ISTAKA_ADDRESS"],
        "picture": origin + static(f"img/previews/{preview.picture}.png"),
    }
