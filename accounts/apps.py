from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("Players")

    def ready(self) -> None:
        from accounts import sessions

        user_logged_in.connect(sessions.on_sign_in)
        user_logged_out.connect(sessions.on_sign_out)
