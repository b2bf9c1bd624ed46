"""Fitting a network to lessons, by temporal differences and Adam.

A choice's target is its reward and then the value of the best option at the seat's next choice, with a share
of what followed from there. So a stray choice teaches its own worth, and costs the choices before it nothing.
"""

from collections.abc import Callable, Iterable
from itertools import zip_longest
from typing import NamedTuple, Self

import numpy as np

from rules_engine.bots.hard.network import UNIT, Rows

from .lessons import Lesson

BATCH = 256
# The share of what followed that a target takes on, at each step, and the steps that it looks ahead.
TRACE = 0.6
STEPS = 12
# How quickly the network that is kept, and that sets the targets, follows the one that learns.
STEADYING = 0.01

# For each layer, a row of weights for each input, and then the biases.
Layers = list[np.ndarray]
# What is made of the last layer's sums.
Output = Callable[[np.ndarray], np.ndarray]


class Lessons(NamedTuple):
    """An array for each field of `Lesson`."""

    played: np.ndarray
    best: np.ndarray
    reward: np.ndarray
    is_last: np.ndarray
    outcome: np.ndarray

    @classmethod
    def of(cls, lessons: Iterable[Lesson]) -> Self:
        """The features that an open rack lacks are 0."""
        played, best, *rest = zip(*lessons, strict=True)
        features = np.array(list(zip_longest(*played, *best, fillvalue=0)), np.float32).T
        return cls(*np.split(features, 2), *map(np.array, rest))


def layers_of(stored: list[Rows]) -> Layers:
    return [np.array(rows, np.float32) / UNIT for rows in stored]


def as_stored(layers: Layers) -> list[Rows]:
    return [np.rint(layer * UNIT).astype(int).tolist() for layer in layers]


def softmax(sums: np.ndarray) -> np.ndarray:
    odds = np.exp(sums - sums.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def forward(layers: Layers, features: np.ndarray) -> list[np.ndarray]:
    """The inputs of each layer, and then the last one's sums."""
    found = [features]
    for layer in layers:
        sums = found[-1] @ layer[:-1] + layer[-1]
        found.append(sums if layer is layers[-1] else np.maximum(sums, 0))
    return found


def slopes(layers: Layers, output: Output, features: np.ndarray, wanted: np.ndarray) -> Layers:
    """Of half the squared error, or after `softmax` of the cross entropy."""
    *inputs, sums = forward(layers, features)
    blame, found = (output(sums) - wanted) / len(features), []
    for layer, given in zip(layers[::-1], inputs[::-1], strict=True):
        found.append(np.vstack([given.T @ blame, blame.sum(axis=0)]))
        blame = blame @ layer[:-1].T * (given > 0)
    return found[::-1]


def targets(layers: Layers, output: Output, lessons: Lessons, rewards: np.ndarray) -> np.ndarray:
    played, best = (output(forward(layers, each)[-1]) for each in (lessons.played, lessons.best))
    found, goes_on = played, ~lessons.is_last[:, None]
    for _ in range(STEPS):
        found = rewards + goes_on * np.roll(best + TRACE * (found - played), -1, axis=0)
    return found.astype(np.float32)


def fit(
    start: Layers,
    output: Output,
    lessons: Lessons,
    rewards: np.ndarray,
    *,
    rate: float,
    pull: float,
    epochs: int,
) -> Layers:
    """`pull` draws each weight back to where it began, so that few lessons do not undo what many taught."""
    live, steady = ([layer.copy() for layer in start] for _ in range(2))
    means, squares = ([np.zeros_like(layer) for layer in start] for _ in range(2))
    random, size, steps = np.random.default_rng(0), len(rewards), 0
    for epoch in range(epochs):
        wanted = targets(steady, output, lessons, rewards)
        for batch in np.array_split(random.permutation(size), -(-size // BATCH)):
            steps += 1
            pace = rate * min(steps / 200, 1 - epoch / epochs)
            for at, slope in enumerate(slopes(live, output, lessons.played[batch], wanted[batch])):
                slope += pull * (live[at] - start[at])
                means[at] += 0.1 * (slope - means[at])
                squares[at] += 0.005 * (slope**2 - squares[at])
                live[at] -= pace * means[at] / (np.sqrt(squares[at]) + 1e-7)
                steady[at] += STEADYING * (live[at] - steady[at])
    return steady
