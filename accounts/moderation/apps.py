from django.contrib.admin import apps


class AdminConfig(apps.AdminConfig):
    """Stands for `django.contrib.admin` among the installed apps."""

    default_site = "accounts.moderation.site.Site"
