"""Reading once, for a while, what every lobby in this process shows."""

from collections.abc import Callable, Hashable
from time import monotonic
from typing import TypeVar

Value = TypeVar("Value")


def kept(seconds: Callable[[Value], float], read: Callable[..., Value]) -> Callable[..., Value]:
    """`read`, whose answer to the same arguments stands for as many seconds as that answer is given."""
    answers: dict[Hashable, tuple[float, Value]] = {}

    def current(*arguments: Hashable) -> Value:
        now = monotonic()
        if arguments in answers:
            read_at, answer = answers[arguments]
            if read_at <= now < read_at + seconds(answer):
                return answer
        answers[arguments] = now, (answer := read(*arguments))
        return answer

    return current
