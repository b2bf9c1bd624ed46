from importlib import import_module
from typing import Any

from celery.signals import setup_logging, worker_process_init
from django.apps import AppConfig
from django.core import checks
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _


class SiteConfig(AppConfig):
    name = "config"
    verbose_name = _("The site")

    def ready(self) -> None:
        # The apps' shared tasks bind to whichever Celery application exists when they are first used.
        import_module("config.celery")
        setup_logging.connect(_keep_the_sites_logging)
        worker_process_init.connect(_share_metrics)
        checks.register(import_string("config.ops.launch.checklist.check_launch"), "launch", deploy=True)


def _keep_the_sites_logging(**_signal: Any) -> None:
    """With any receiver here, Celery sets no level and adds no handler of its own."""


def _share_metrics(**_signal: Any) -> None:
    from config.ops.metrics.processes import start_sharing

    start_sharing()
