"""The Web Push protocol (RFC 8030, 8291 and 8292), spoken only to the services in `PUSH_SERVICES`."""

import re
from datetime import datetime, timedelta

import http_ece
import jwt
import urllib3
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from accounts.models import PushAddress, PushKey

TIMEOUT_SECONDS = 5
_SIGNED_FOR = timedelta(hours=12)
# It has no room for a user, a fragment, a backslash or a space, on which parsers disagree.
_ADDRESS = re.compile(r"(https?://[a-z0-9.-]+(?::\d+)?)/[\w.~%:/=+?&-]*", re.ASCII)

Key = ec.EllipticCurvePrivateKey


def service_of(endpoint: str) -> str:
    """The address's origin if that is a listed push service, or else an empty text."""
    if not (address := _ADDRESS.fullmatch(endpoint)):
        return ""
    listed = (re.escape(each).replace(r"\*", "[a-z0-9-]+") for each in settings.PUSH_SERVICES)
    return address[1] if any(re.fullmatch(each, address[1]) for each in listed) else ""


def are_keys(p256dh: str, auth: str) -> bool:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_base64_decode(p256dh))
        return len(urlsafe_base64_decode(auth)) == 16
    except ValueError:
        return False


def site_key() -> Key:
    """Of two processes that make it at once, both get the one that was stored."""
    row, _is_new = PushKey.objects.get_or_create(pk=1, defaults={"pem": _new_pem})
    key = serialization.load_pem_private_key(row.pem.encode(), None)
    assert isinstance(key, Key)
    return key


def public_half(key: Key) -> str:
    point = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    return urlsafe_base64_encode(key.public_key().public_bytes(*point))


def post(address: PushAddress, message: bytes, key: Key, now: datetime, until: datetime) -> int | None:
    """The service's status, or None if it gave none. It holds the message for a browser only `until`."""
    if not (service := service_of(address.endpoint)):
        raise ValueError("That address is not a listed push service's.")
    claims = {"aud": service, "exp": now + _SIGNED_FOR, "sub": settings.SITE_URL}
    headers = {
        "Authorization": f"vapid t={jwt.encode(claims, key, 'ES256')},k={public_half(key)}",
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(max(0, int((until - now).total_seconds()))),
        # Otherwise a phone that is asleep may hear of a round when it is over.
        "Urgency": "high",
    }
    body = http_ece.encrypt(
        message,
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=urlsafe_base64_decode(address.p256dh),
        auth_secret=urlsafe_base64_decode(address.auth),
    )
    try:
        with (
            urllib3.PoolManager(timeout=TIMEOUT_SECONDS, retries=False) as pool,
            pool.request(
                "POST", address.endpoint, body, headers=headers, redirect=False, preload_content=False
            ) as answer,
        ):
            return answer.status
    except urllib3.exceptions.HTTPError:
        return None


def _new_pem() -> str:
    form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    return ec.generate_private_key(ec.SECP256R1()).private_bytes(*form).decode()
