"""Django's password hasher. A hash takes a third of a second, so it gets only the CPU that play leaves."""

from functools import partial
from typing import Any

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from config.server.lanes import at_low_priority


class Hasher(PBKDF2PasswordHasher):
    def encode(self, *args: Any, **kwargs: Any) -> str:
        return at_low_priority(partial(super().encode, *args, **kwargs))
