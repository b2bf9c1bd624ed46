"""What a public site insists on."""

import http.client
import json
import socket

import pytest

from config.server.request_size import MOST_BYTES
from rules_engine.records import MAX_RECORD_BYTES
from tests.config.commands import istaka, one_line_error
from tournaments.lists import spreadsheets

pytestmark = pytest.mark.slow

# No command here connects to either.
PRODUCTION = {
    "DATABASE_URL": "postgres://istaka@localhost/istaka",
    "REDIS_URL": "redis://localhost",
    "SECRET_KEY": "abcdefghij" * 6,
    "ALLOWED_HOSTS": "okey.example",
}
SURVEY = """
import json
from django.core import mail, management
from django.test import Client

management.call_command("check", deploy=True, tags=["security"], fail_level="WARNING")
mail.send_mail("Reset", "https://okey.example/the-link", None, ["a@okey.example"])
client = Client(headers={"Host": "okey.example", "X-Forwarded-Proto": "https"})
plain, secure = client.get("/catalogue.js"), client.get("/catalogue.js", secure=True)
print(json.dumps([plain.headers["Location"], dict(secure.headers)]))
"""


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("SECRET_KEY", ""),
        ("SECRET_KEY", "secret"),
        ("ALLOWED_HOSTS", ""),
        ("ALLOWED_HOSTS", "*"),
        ("ALLOWED_HOSTS", "https://okey.example"),
        ("ISTAKA_DEBUG", "true"),
        ("TRUSTED_PROXIES", "0.0.0.0/0"),
    ],
)
def test_production_refuses_to_start(tmp_path, variable, value):
    done = istaka("check", **PRODUCTION | {"ISTAKA_DATA_DIR": tmp_path, variable: value})
    assert variable in one_line_error(done)


def test_production_passes_the_deploy_check_insists_on_https_and_prints_no_mail(tmp_path):
    google = {"GOOGLE_CLIENT_ID": "id", "GOOGLE_SECRET": "secret"}
    done = istaka("shell", "--no-imports", "-c", SURVEY, ISTAKA_DATA_DIR=tmp_path, **PRODUCTION, **google)
    assert "no issues (2 silenced)" in done.stdout, done.stderr
    location, headers = json.loads(done.stdout.splitlines()[-1])
    assert location == "https://okey.example/catalogue.js"
    assert headers["Strict-Transport-Security"] == "max-age=15552000"
    assert "form-action 'self' https://accounts.google.com" in headers["Content-Security-Policy"]
    assert "the-link" not in done.stdout + done.stderr
    assert "EMAIL_URL is not set" in json.loads(done.stderr)["message"]


def test_pages_allow_nothing_inline_and_nothing_from_elsewhere(embedded_site):
    connection = http.client.HTTPConnection("127.0.0.1", embedded_site.ports[0], timeout=30)
    for path in ("/", "/admin/", "/nowhere/"):
        connection.request("GET", path)
        response = connection.getresponse()
        assert b"DEBUG" not in response.read()
        directives = [each.split() for each in response.headers["Content-Security-Policy"].split(";")]
        assert ["default-src", "'none'"] in directives
        assert {source for _, *sources in directives for source in sources} == {"'none'", "'self'", "data:"}
    connection.close()


def post(site, header):
    client = socket.create_connection(("127.0.0.1", site.ports[0]), timeout=30)
    client.sendall(f"POST /verify/ HTTP/1.1\r\nHost: localhost\r\n{header}\r\n\r\n".encode())
    return client


def test_an_oversized_upload_is_refused_before_it_is_sent(embedded_site):
    with post(embedded_site, f"Content-Length: {MOST_BYTES + 1}\r\nExpect: 100-continue") as client:
        answer = client.makefile("rb").read()
    assert answer.startswith(b"HTTP/1.1 413 ")
    assert answer.endswith(b"this site takes 6 MiB at most.\n")


def test_an_upload_of_no_stated_length_is_cut_off_at_the_limit(embedded_site):
    with post(embedded_site, "Transfer-Encoding: chunked") as client:
        client.sendall(b"%x\r\n%b" % (10 * MOST_BYTES, bytes(MOST_BYTES + 1)))
        assert client.recv(13) == b"HTTP/1.1 413 "


def test_the_largest_upload_reaches_the_site(embedded_site):
    assert max(MAX_RECORD_BYTES, spreadsheets.MOST_BYTES) + 100_000 < MOST_BYTES
    with post(embedded_site, f"Content-Length: {MOST_BYTES}") as client:
        client.sendall(bytes(MOST_BYTES))
        # It carries no CSRF token.
        assert client.recv(13) == b"HTTP/1.1 403 "
