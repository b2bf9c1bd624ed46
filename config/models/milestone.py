"""When something was last done for the site."""

from datetime import datetime
from typing import Any, Self

from django.db import models


class Milestone(models.Model):
    """Such as the last backup, the last audit, or the last time that staff were told of a fault."""

    name = models.CharField(primary_key=True, max_length=32)
    at = models.DateTimeField()
    facts = models.JSONField(default=dict)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name

    @classmethod
    def last(cls, name: str) -> Self | None:
        return cls.objects.filter(pk=name).first()

    @classmethod
    def note(cls, name: str, now: datetime, **facts: Any) -> None:
        cls.objects.update_or_create(pk=name, defaults={"at": now, "facts": facts})

    @classmethod
    def claim(cls, name: str, now: datetime, *, unless_since: datetime) -> bool:
        """Note it, unless that has been done lately. Of several processes that ask, one is told yes."""
        row, is_new = cls.objects.get_or_create(pk=name, defaults={"at": now})
        if is_new or row.at > unless_since:
            return is_new
        return bool(cls.objects.filter(pk=name, at=row.at).update(at=now))
