from django import template
from django.utils import timezone
from django.utils.html import format_html

from config.ops.banners import board

register = template.Library()


@register.simple_tag
def site_banner() -> str:
    """It is there when empty too, for a banner that goes up while the page is open."""
    sight = board.sight(timezone.now())
    return format_html(
        '<div id="site-banner" role="status" {}>{}</div>', sight.attributes("banner"), sight.draw()
    )
