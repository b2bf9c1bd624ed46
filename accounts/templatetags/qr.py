"""`{% qr_code link %}`: a link as a picture for a phone's camera."""

import qrcode
from django import template
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from qrcode.image.svg import SvgPathFillImage

register = template.Library()


@register.simple_tag
def qr_code(link: str) -> str:
    """An SVG on a white ground of its own. The page's style sheet sizes `.qr-code svg`."""
    svg = qrcode.make(link, image_factory=SvgPathFillImage).to_string(encoding="unicode")
    label = _("QR code of %(link)s") % {"link": link}
    return format_html('<span class="qr-code" role="img" aria-label="{}">{}</span>', label, mark_safe(svg))
