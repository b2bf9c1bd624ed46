from html.parser import HTMLParser


class Head(HTMLParser):
    """A page's `meta` by name or property, and its canonical and alternate links."""

    def __init__(self, response):
        super().__init__()
        self.meta, self.links = {}, {}
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "meta":
            self.meta[given.get("name") or given.get("property")] = given.get("content")
        elif tag == "link" and given["rel"] in ("canonical", "alternate"):
            self.links[given.get("hreflang", "canonical")] = given["href"]
