"""Reading once, for a while, what every lobby in this process shows."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from time import monotonic
from typing import TypeVar

Value = TypeVar("Value")


def kept(seconds: float, read: Callable[..., Value]) -> Callable[..., Value]:
    """`read`, whose answer to the same arguments stands for `seconds` at most."""

    @lru_cache(maxsize=4)
    def in_period(_period: float, *arguments: Hashable) -> Value:
        return read(*arguments)

    return lambda *arguments: in_period(monotonic() // seconds, *arguments)
