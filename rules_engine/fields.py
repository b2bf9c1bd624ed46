"""Reading JSON that nobody has vouched for. Each reader names the key that it refuses."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, TypeVar

from .errors import Unreadable, gettext_noop, quote

Json = dict[str, Any]
Choice = TypeVar("Choice", bound=StrEnum)


def malformed(template: str, **params: object) -> Unreadable:
    return Unreadable("malformed", template, **params)


def require(data: Mapping[str, object], key: str) -> object:
    if key not in data:
        raise malformed(gettext_noop("The key “%(key)s” is missing."), key=key)
    return data[key]


def as_object(value: object, key: str) -> Mapping[str, object]:
    if not isinstance(value, Mapping):
        raise malformed(
            gettext_noop("“%(key)s” must be a JSON object, not %(value)s."), key=key, value=quote(value)
        )
    return value


def as_list(value: object, key: str, length: int | None = None) -> Sequence[object]:
    if not isinstance(value, list | tuple):
        raise malformed(gettext_noop("“%(key)s” must be a list, not %(value)s."), key=key, value=quote(value))
    if length is not None and len(value) != length:
        raise malformed(
            gettext_noop("“%(key)s” must have %(length)s entries, not %(count)s."),
            key=key,
            length=length,
            count=len(value),
        )
    return value


def as_whole(value: object, key: str) -> int:
    # JSON has one kind of number, and some writers spell 20 as 20.0.
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, bool) or not isinstance(value, int):
        raise malformed(
            gettext_noop("“%(key)s” must be a whole number, not %(value)s."), key=key, value=quote(value)
        )
    return value


def as_between(value: object, key: str, low: int, high: int) -> int:
    number = as_whole(value, key)
    if not low <= number <= high:
        raise malformed(
            gettext_noop("“%(key)s” must be from %(low)s to %(high)s, not %(value)s."),
            key=key,
            low=low,
            high=high,
            value=quote(value),
        )
    return number


def as_flag(value: object, key: str) -> bool:
    if not isinstance(value, bool):
        raise malformed(
            gettext_noop("“%(key)s” must be true or false, not %(value)s."), key=key, value=quote(value)
        )
    return value


def as_one_of(value: object, key: str, choices: Sequence[str]) -> str:
    word = value.strip().lower() if isinstance(value, str) else None
    if word is None or word not in choices:
        raise malformed(
            gettext_noop("“%(key)s” must be one of %(choices)s, not %(value)s."),
            key=key,
            choices=", ".join(choices),
            value=quote(value),
        )
    return word


def as_member(value: object, key: str, choices: type[Choice]) -> Choice:
    return choices(as_one_of(value, key, list(choices)))
