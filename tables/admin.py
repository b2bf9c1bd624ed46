"""The admin finds this module, and through it the pages of the packages below."""

import tables.careers.admin  # noqa: F401
