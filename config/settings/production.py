"""What a site on the internet needs: its names, HTTPS, the proxies that it believes, and a metrics token."""

from ipaddress import ip_network

from django.core.exceptions import ImproperlyConfigured

from config.origin import Origin
from config.settings.environment import env
from config.settings.site import DEBUG
from config.settings.stack import EMBEDDED, SECRET_KEY

_THIS_MACHINE = ["localhost", "127.0.0.1", "[::1]"]
_SHORTEST_KEY = 32


def _items(texts: list[str]) -> list[str]:
    return [text.strip() for text in texts if text.strip()]


ALLOWED_HOSTS = _items(env.list("ALLOWED_HOSTS", default=[])) or (_THIS_MACHINE if EMBEDDED else [])

if not SECRET_KEY:
    raise ImproperlyConfigured("The services stack needs SECRET_KEY, the same in every process.")
if not ALLOWED_HOSTS or any("/" in host for host in ALLOWED_HOSTS) or ("*" in ALLOWED_HOSTS and not EMBEDDED):
    raise ImproperlyConfigured("ALLOWED_HOSTS must list the site's host names, such as okey.example.")

HTTPS = env.bool("ISTAKA_HTTPS", default=not EMBEDDED and not set(ALLOWED_HOSTS) <= set(_THIS_MACHINE))
if HTTPS:
    if DEBUG:
        raise ImproperlyConfigured("ISTAKA_DEBUG shows hidden tiles and settings. Unset it on a public site.")
    if len(SECRET_KEY) < _SHORTEST_KEY:
        raise ImproperlyConfigured("SECRET_KEY is too short for a public site. Use 50 random characters.")
    SECURE_SSL_REDIRECT = True
    # A monitor beside the site asks over plain HTTP.
    SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]
    SECURE_HSTS_SECONDS = env.int("ISTAKA_HSTS_DAYS", default=180) * 24 * 60 * 60
    # Django asks HSTS to bind subdomains and to be preloaded. They are not this site's to bind.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True

# Where links in mail lead, when no request says how the site was reached.
_HOST = next((host.lstrip(".") for host in ALLOWED_HOSTS if host not in ("*", *_THIS_MACHINE)), "127.0.0.1")
_URL = env.str("ISTAKA_URL").strip().rstrip("/")
if _URL and Origin.parse(_URL) is None:
    raise ImproperlyConfigured("ISTAKA_URL must be an address with no path, such as https://okey.example.")
SITE_URL = _URL or (f"https://{_HOST}" if HTTPS else f"http://{_HOST}:8000")

try:
    TRUSTED_PROXIES = [ip_network(each) for each in _items(env.list("TRUSTED_PROXIES", default=[]))]
except ValueError as error:
    raise ImproperlyConfigured(
        f"TRUSTED_PROXIES must list addresses or networks, such as 127.0.0.1,10.0.0.0/24: {error}."
    ) from None
if any(network.prefixlen == 0 for network in TRUSTED_PROXIES):
    raise ImproperlyConfigured("TRUSTED_PROXIES must not cover everybody: name the proxies' own addresses.")

METRICS_TOKEN = env.str("ISTAKA_METRICS_TOKEN").strip()
