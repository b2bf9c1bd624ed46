from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # The apps' shared tasks bind to whichever Celery application exists when they are first used.
        import_module("config.celery")
