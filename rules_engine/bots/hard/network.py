"""A small neural network, in whole numbers, so that it gives the same answer on every machine.

The weights of one input lie side by side in one integer, a lane for each output. One multiplication then
serves a whole row, which in Python is several times as fast as one for each weight.
"""

from collections.abc import Iterable, Sequence
from operator import mul
from struct import Struct
from typing import NamedTuple, Self

# A weight of 1, and an input or an output of 1. A lane holds a sum of up to 500 either way.
UNIT = 1000
ONE = 4096
_LANE = 32

# For each input its weights, and then the biases.
Rows = Sequence[Sequence[int]]


def _packed(row: Iterable[int]) -> int:
    return sum(weight << _LANE * place for place, weight in enumerate(row))


def as_inputs(features: Iterable[float]) -> list[int]:
    return [int(feature * ONE) for feature in features]


class Layer(NamedTuple):
    """Each lane of `start` is raised by its bit of `signs`, so that none borrows from the next."""

    rows: Sequence[int]
    start: int
    signs: int
    lanes: Struct

    @classmethod
    def of(cls, rows: Rows) -> Self:
        *weights, biases = map(_packed, rows)
        signs = _packed([1 << _LANE - 1] * len(rows[0]))
        return cls(weights, biases * ONE + signs, signs, Struct(f"<{len(rows[0])}i"))

    def given(self, inputs: Sequence[int]) -> Self:
        return self._replace(
            rows=self.rows[len(inputs) :], start=sum(map(mul, self.rows, inputs), self.start)
        )

    def __call__(self, inputs: Sequence[int]) -> tuple[int, ...]:
        """Inputs left off the end are 0."""
        sums = sum(map(mul, self.rows, inputs), self.start) ^ self.signs
        return self.lanes.unpack(sums.to_bytes(self.lanes.size, "little"))


class Network(NamedTuple):
    layers: Sequence[Layer]

    @classmethod
    def of(cls, layers: Iterable[Rows]) -> Self:
        return cls([Layer.of(rows) for rows in layers])

    def given(self, inputs: Sequence[int]) -> Self:
        """The network of the inputs that follow these."""
        return self._replace(layers=[self.layers[0].given(inputs), *self.layers[1:]])

    def __call__(self, inputs: Sequence[int]) -> list[float]:
        for layer in self.layers[:-1]:
            inputs = [each // UNIT if each > 0 else 0 for each in layer(inputs)]
        return [each / (UNIT * ONE) for each in self.layers[-1](inputs)]
