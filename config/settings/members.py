"""Settings for members: signing up, signing in and mail."""

# What higher apps do for `accounts`. Each is called with (user, now), inside the transaction.
ON_MEMBER_JOINED: list[str] = []
ON_WITHDRAWAL: list[str] = []
ON_ERASURE: list[str] = []
# The sections of a member's download. Each is called with the user, and returns a value for JSON.
DATA_EXPORTS: dict[str, str] = {}

AUTHENTICATION_BACKENDS = [
    "django.contrib.auth.backends.ModelBackend",
    "allauth.account.auth_backends.AuthenticationBackend",
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "lobby"
