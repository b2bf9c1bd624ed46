"""Settings for members: signing up, signing in, mail and push."""

from django.core.exceptions import ImproperlyConfigured

from config.origin import Origin
from config.settings.environment import env
from config.settings.production import HTTPS
from config.settings.stack import EMBEDDED

AUTHENTICATION_BACKENDS = [
    "django.contrib.auth.backends.ModelBackend",
    "allauth.account.auth_backends.AuthenticationBackend",
]
PASSWORD_HASHERS = ["config.server.hashing.Hasher"]
SESSION_ENGINE = "accounts.plumbing.session_store"
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "lobby"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{check}Validator"}
    for check in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
STAFF_NEED_TWO_FACTOR = env.bool("ISTAKA_STAFF_TWO_FACTOR", default=HTTPS or not EMBEDDED)

_EMAIL_URL = env.url("EMAIL_URL", ["smtp", "smtp+tls", "smtp+ssl", *env.EMAIL_SCHEMES], env.email_url_config)
globals().update(env.email_url_config(_EMAIL_URL or "consolemail://"))
if HTTPS and not _EMAIL_URL:
    EMAIL_BACKEND = "config.backends.mail.Unsent"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", default="Istaka <istaka@localhost>")

_MORE_SERVICES = [each.strip().rstrip("/").lower() for each in env.list("ISTAKA_PUSH_SERVICES", default=[])]
if not all(map(Origin.parse, _MORE_SERVICES)):
    raise ImproperlyConfigured("ISTAKA_PUSH_SERVICES must list whole origins, such as https://push.example.")
# The only places that a push is sent to. A star stands for one label.
PUSH_SERVICES = [
    "https://fcm.googleapis.com",
    "https://updates.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
    *_MORE_SERVICES,
]

ACCOUNT_ADAPTER = "accounts.views.adapters.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.views.forms.LoginForm",
    "signup": "accounts.views.forms.SignupForm",
    "reset_password": "accounts.addresses.forms.ResetPasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*", "password2*"]
ACCOUNT_CHANGE_EMAIL = True
# Otherwise allauth would not store an address that somebody else has only pending.
ACCOUNT_PREVENT_ENUMERATION = "strict"
# Without a mail server nobody could confirm, and so nobody could get in.
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if _EMAIL_URL and not EMBEDDED else "optional"
ACCOUNT_EMAIL_NOTIFICATIONS = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Istaka: "
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_RATE_LIMITS = {
    "signup": "20/m/ip,200/h/ip",
    # A full café shares one address. It is the limit for a name that makes guessing hopeless.
    "login": "120/m/ip",
    "login_failed": "200/10m/ip,5/5m/key",
    "reset_password": "20/m/ip,5/h/key",
    "confirm_email": "3/3m/key",
}
MFA_TOTP_ISSUER = "Istaka"
# A code typed just as it changes still counts.
MFA_TOTP_TOLERANCE = 1
# allauth fears a squatter on somebody's address. Here an unconfirmed one keeps nobody out.
MFA_ALLOW_UNVERIFIED_EMAIL = True

SOCIALACCOUNT_ADAPTER = "accounts.views.adapters.GoogleAdapter"
SOCIALACCOUNT_FORMS = {"signup": "accounts.views.forms.GoogleSignupForm"}
# Google gives no date of birth, so everybody sees the form.
SOCIALACCOUNT_AUTO_SIGNUP = False
_GOOGLE = {
    "client_id": env.str("GOOGLE_CLIENT_ID", default=""),
    "secret": env.str("GOOGLE_SECRET", default=""),
}
if any(_GOOGLE.values()) and not all(_GOOGLE.values()):
    raise ImproperlyConfigured("Set both GOOGLE_CLIENT_ID and GOOGLE_SECRET for Google sign-in, or neither.")
SOCIALACCOUNT_PROVIDERS = (
    {"google": {"APP": _GOOGLE, "SCOPE": ["openid", "email"], "OAUTH_PKCE_ENABLED": True}}
    if _GOOGLE["secret"]
    else {}
)
