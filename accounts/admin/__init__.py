"""The admin's pages for players, and for the models of Django and allauth."""

from accounts.admin import players  # noqa: F401
from accounts.clubs import admin  # noqa: F401
