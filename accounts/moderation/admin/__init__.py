"""The moderators' pages in the admin."""

from accounts.moderation.admin import appeals, reports, sanctions, staff_log

__all__ = ["appeals", "reports", "sanctions", "staff_log"]
