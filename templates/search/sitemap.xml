<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">
{% for page in pages %}{% for address in page.addresses.values %}  <url>
    <loc>{{ origin }}{{ address }}</loc>
{% for code, path in page.addresses.items %}    <xhtml:link rel="alternate" hreflang="{{ code }}" href="{{ origin }}{{ path }}"/>
{% endfor %}  </url>
{% endfor %}{% endfor %}</urlset>
