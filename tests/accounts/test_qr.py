import re

import qrcode
from django.template import Context, Template


def test_a_qr_code_draws_the_link_with_no_inline_style_and_keeps_it_as_text():
    link = 'https://example.org/rooms/ABC234/?"<b>'
    page = Template("{% load qr %}{% qr_code link %}").render(Context({"link": link}))
    code = qrcode.QRCode()
    code.add_data(link)
    dark = {(x, y) for y, row in enumerate(code.get_matrix()) for x, is_dark in enumerate(row) if is_dark}
    assert {(int(x), int(y)) for x, y in re.findall(r"M(\d+),(\d+)", page)} == dark
    assert "&quot;&lt;b&gt;" in page
    assert "style" not in page
