"""The content security policy of every page, on both stacks: nothing inline, and nothing from elsewhere."""

from csp.constants import NONE, SELF

from config.settings.members import SOCIALACCOUNT_PROVIDERS

# Browsers hold a form's redirects to the policy too, and signing in with Google is one.
_SIGN_IN_HOSTS = ["https://accounts.google.com"] if SOCIALACCOUNT_PROVIDERS else []

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "base-uri": [NONE],
        "connect-src": [SELF],
        "font-src": [SELF],
        "form-action": [SELF, *_SIGN_IN_HOSTS],
        "frame-ancestors": [NONE],
        # The QR code for an authenticator app is a data: address.
        "img-src": [SELF, "data:"],
        "manifest-src": [SELF],
        "media-src": [SELF],
        "script-src": [SELF],
        "style-src": [SELF],
        "worker-src": [SELF],
    }
}

# A worker obeys the policy that comes with its own script, so no page needs leave to compile WebAssembly.
WORKER_SECURITY_POLICY = "default-src 'none'; connect-src 'self'; script-src 'self' 'wasm-unsafe-eval'"
