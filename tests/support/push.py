"""A push service on loopback, which holds its browsers' keys. It reads RFC 8291 and 8292 by its own code."""

import json
import os
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

HANGS = None


def _point(key):
    return key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def _public(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def decrypt(body, key, auth):
    salt, sender, record = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
    shared = key.exchange(ec.ECDH(), _public(sender))
    secret = HKDF(SHA256(), 32, auth, b"WebPush: info\0" + _point(key) + sender).derive(shared)
    cipher = AESGCM(HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret))
    nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
    plain = cipher.decrypt(nonce, record, None).rstrip(b"\0")
    assert plain.endswith(b"\2")
    return plain[:-1].decode()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service = self.server
        service.requests.append(
            (self.path, self.headers, self.rfile.read(int(self.headers["Content-Length"])))
        )
        if service.status is HANGS:
            service.closing.wait()
            return
        self.send_response(service.status)
        self.send_header("Location", service.location)
        self.end_headers()

    def log_message(self, *_):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.status, self.location = 201, "/message"
        self.requests, self.browsers, self.closing = [], {}, threading.Event()

    def subscribe(self):
        """What a browser hands to the page."""
        key, auth, path = (
            ec.generate_private_key(ec.SECP256R1()),
            os.urandom(16),
            f"/push/{len(self.browsers)}",
        )
        self.browsers[path] = key, auth
        keys = {"p256dh": urlsafe_base64_encode(_point(key)), "auth": urlsafe_base64_encode(auth)}
        return {"endpoint": self.origin + path, **keys}

    def take(self):
        """What has come since the last call, each with its signature checked."""
        return [self._read(*self.requests.pop(0)) for _ in range(len(self.requests))]

    def _read(self, path, headers, body):
        assert headers["Content-Encoding"] == "aes128gcm"
        token, key = headers["Authorization"].removeprefix("vapid t=").split(",k=")
        jwt.decode(
            token,
            _public(urlsafe_base64_decode(key)),
            ["ES256"],
            {"require": ["exp", "sub"]},
            audience=self.origin,
        )
        data = decrypt(body, *self.browsers[path])
        return SimpleNamespace(**json.loads(data), data=data, key=key, seconds=int(headers["TTL"]))


@contextmanager
def push_service():
    with PushService() as service:
        threading.Thread(target=service.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield service
        finally:
            service.closing.set()
            service.shutdown()
