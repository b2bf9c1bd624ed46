import pytest

from config.origin import is_trusted


def handshake(origin, host="localhost:8000", **scope):
    origins = [(b"origin", origin.encode())] if origin is not None else []
    return {"headers": [(b"host", host.encode()), *origins], **scope}


@pytest.mark.parametrize(
    "scope",
    [
        handshake("http://localhost:8000"),
        handshake("HTTP://LocalHost:8000"),
        handshake("http://[::1]:8000", host="[::1]:8000"),
        handshake("http://localhost", host="localhost:80"),
        handshake("https://localhost", host="localhost", scheme="wss"),
    ],
)
def test_the_sites_own_origin_is_trusted(scope):
    assert is_trusted(scope)


@pytest.mark.parametrize(
    "origin",
    [
        None,
        "",
        "null",
        "http://localhost:8001",
        "http://localhost",
        "https://localhost:8000",
        "http://127.0.0.1:8000",
        "http://localhost.other.example:8000",
        "http://other.example@localhost:8000",
        "http://localhost:8000/page",
        "http://localhost:port",
        "http://[",
    ],
)
def test_any_other_scheme_host_or_port_is_refused(origin):
    assert not is_trusted(handshake(origin))


def test_a_strangers_name_for_this_machine_is_refused():
    assert not is_trusted(handshake("http://other.example:8000", host="other.example:8000"))


def test_a_configured_origin_is_trusted_exactly(settings):
    settings.CSRF_TRUSTED_ORIGINS = ["https://okey.example"]
    assert is_trusted(handshake("https://okey.example:443"))
    assert not is_trusted(handshake("https://okey.example:8443"))
    assert not is_trusted(handshake("http://okey.example"))
