from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from tables.timing import timing


class TablesConfig(AppConfig):
    name = "tables"
    verbose_name = _("Tables")

    def ready(self) -> None:
        # A mistyped override should stop the start, and not the first match.
        timing()
