"""Django finds this module, and through it the operator's pages."""

import config.ops.banners.admin
import config.ops.contact.admin  # noqa: F401
