"""Seeded damage to JSON: to its values, and then sometimes to its bytes.

`FUZZ_SEED` and `FUZZ_SCALE` give other and longer runs than the brief one of every test run.
"""

import copy
import json
import os
from random import Random

SEED = os.environ.get("FUZZ_SEED", "0")
SCALE = int(os.environ.get("FUZZ_SCALE", "1"))

NUMBERS = [-1, 0, 1, 3, 4, 14, 2**31, 2**63, -(2**63) - 1, 10**400, 1.0, 1e308, float("nan"), True, False]
TEXTS = [
    "",
    " ",
    "\0",
    "\r\n",
    "\ud800",
    "²",
    "٣",
    "İ",
    "ſ",
    "K7",
    "R0",
    "F",
    "%(x)s",
    "{0}",
    "<b>",
    "9" * 5000,
]
SHAPES = [None, [], {}, [[]], [None] * 4, {"": {}}, ["R1"] * 200]
BYTES = [
    b"\0",
    b"\xff",
    b"\xef\xbb\xbf",
    b'"',
    b"\\",
    b"\\ud800",
    b",",
    b"]",
    b"}",
    b"1e999",
    b"9" * 5000,
    b"[" * 5000,
]


class Fuzzer:
    def __init__(self, name, samples):
        """`samples` are good documents. Their parts are spliced into others, to get past first checks."""
        self.random = Random(f"{SEED} {name}")
        self.parts = [holder[key] for sample in samples for holder, key in _places(sample)]

    def damaged(self, document):
        root = [copy.deepcopy(document)]
        for _ in range(self.random.choice([1, 1, 1, 2, 4])):
            self._damage_value(root)
        data = json.dumps(root[0]).encode()
        return self._damage_bytes(data) if self.random.random() < 0.2 else data

    def _damage_value(self, root):
        random = self.random
        # A walk down from the top, or a record's few settings would drown among its many tiles.
        holder, key = root, 0
        while (keys := _keys(holder[key])) and random.random() < (0.98 if holder is root else 0.8):
            holder, key = holder[key], random.choice(keys)
        value, way = holder[key], random.randrange(6)
        if way == 0 and holder is not root:
            del holder[key]
        elif way == 1 and isinstance(holder, list):
            holder.insert(random.randrange(len(holder)), copy.deepcopy(value))
        elif way == 2:
            holder[key] = copy.deepcopy(random.choice(self.parts))
        elif way == 3:
            holder[key] = copy.deepcopy(random.choice(random.choice([NUMBERS, TEXTS, SHAPES])))
        else:
            holder[key] = self._near(value)

    def _near(self, value):
        random = self.random
        if isinstance(value, str):
            odd = random.choice(TEXTS)
            return random.choice(
                [value.swapcase(), f" {value} ", value[:-1], value + odd, odd + value, [value]]
            )
        if isinstance(value, int):
            return random.choice([value + 1, value - 1, str(value), random.choice(NUMBERS)])
        if isinstance(value, list):
            return random.choice([value[::-1], value * 2, value[1:], " ".join(map(str, value))])
        return [value]

    def _damage_bytes(self, data):
        random = self.random
        start = random.randrange(len(data))
        filling = random.choice([b"", random.randbytes(2), random.choice(BYTES)])
        return data[:start] + filling + data[start + random.choice([0, 1, 8, len(data)]) :]


def _keys(value):
    return list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else []


def _places(value):
    for key in _keys(value)[:12]:
        yield value, key
        yield from _places(value[key])
