"""Fit Hard's networks for the open games, and write rules_engine/bots/hard/networks.py.

The engine plays some tens of hands a second, which is too few to learn from, so `trainer/` plays them in C++,
which needs g++. Stage 0 starts from random weights, and each later stage from those that are written.
"""

import subprocess
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import fill

from rules_engine import PRESETS
from rules_engine.bots.hard import networks
from rules_engine.bots.hard.network import UNIT
from rules_engine.bots.hard.weights import WEIGHTS

# In the order of the trainer's `Game`.
GAMES = ("101", "101-rounds", "51")
# The learning rate with which each stage begins.
RATES = (0.002, 0.0012)
HANDS = 25_000
COMPILER = ("g++", "-std=c++20", "-O3", "-march=native", "-ffast-math", "-fno-strict-aliasing")
SOURCES = Path(__file__).with_name("trainer")
# In the order of the trainer's `SignWeights`.
SIGNS = (
    *map(str, range(1, 14)),
    *(
        f"{act} {kin}"
        for act in ("threw", "just threw", "took")
        for kin in ("twin", "neighbour", "near", "number")
    ),
    *(f"couples {steps}" for steps in range(13)),
    *(f"rack {size}" for size in range(1, 7)),
)


def build(folder: Path) -> Path:
    program = folder / "trainer"
    if not program.exists() or any(
        each.stat().st_mtime > program.stat().st_mtime for each in SOURCES.iterdir()
    ):
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run([*COMPILER, "-o", program, SOURCES / "main.cpp"], check=True)
    return program


def train(program: Path, preset: str, stage: int, hands: int, start: str) -> str:
    family = PRESETS[preset].family
    rates = [
        f"{family}{opened} {rate}" for opened in ("", " opened") for rate in ("holds", "throws", "takes")
    ]
    numbers = [WEIGHTS[rate].get(sign, 1.0) for rate in rates for sign in SIGNS]
    numbers += [int(word) * UNIT for word in start.split()]
    command = map(str, (program, GAMES.index(preset), hands, stage, RATES[stage]))
    fitted = subprocess.check_output(list(command), input=" ".join(map(str, numbers)), text=True)
    return " ".join(str(round(float(word) / UNIT)) for word in fitted.split())


def source_of(fitted: dict[str, str]) -> str:
    heading = '"""Written by `python -m benchmarks.bots.train`: the weights that `network` reads."""'
    entries = [
        f'    "{preset}": """\n{fill(" ".join(fitted[preset].split()), 110)}\n""",'
        for preset in sorted(fitted)
    ]
    return "\n".join([heading, "", "NETWORKS = {", *entries, "}", ""])


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, action="append", help="default: all three")
    parser.add_argument("--stage", type=int, choices=range(len(RATES)), action="append", help="default: all")
    parser.add_argument("--hands", type=int, default=HANDS, help="in each stage")
    parser.add_argument("--build", type=Path, help="a folder in which to keep the compiled trainer")
    options = parser.parse_args()
    if options.hands < 1:
        parser.error("a stage needs one hand or more")
    fitted = dict(networks.NETWORKS)
    with TemporaryDirectory() as scratch:
        program = build(options.build or Path(scratch))
        for preset in options.game or GAMES:
            for stage in options.stage or range(len(RATES)):
                print(f"{preset}, stage {stage}", flush=True)
                fitted[preset] = train(program, preset, stage, options.hands, fitted[preset] if stage else "")
                Path(networks.__file__).write_text(source_of(fitted), encoding="utf-8")


if __name__ == "__main__":
    main()
