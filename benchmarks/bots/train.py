"""Fit Hard's networks for one open game on the engine's own play, and write them to its file in `fitted/`.

It goes on from the weights that the game has, or borrows. Lessons are kept in a folder, so that a run can be
stopped and taken up again, and every lesson in that folder is learnt.
"""

import json
from argparse import ArgumentParser
from pathlib import Path

import numpy as np

from rules_engine import PRESETS
from rules_engine.bots.hard.outcomes import OUTCOMES
from rules_engine.bots.hard.weights import FOLDER, fitted_for

from .learning import Lessons, as_stored, fit, layers_of, softmax
from .lessons import play_hand

HANDS_A_FILE = 50


def play(preset: str, hards: int, hands: int, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for first in range(0, hands, HANDS_A_FILE):
        name = f"{preset} with {hards} from {first}"
        if not (folder / f"{name}.npz").exists():
            seeds = (f"train {name} {number}" for number in range(min(HANDS_A_FILE, hands - first)))
            lessons = Lessons.of(lesson for seed in seeds for lesson in play_hand(preset, hards, seed))
            np.savez(folder / f"{name}.npz", *lessons)
            print(name, flush=True)


def lessons_in(folder: Path) -> Lessons:
    files = [list(np.load(path).values()) for path in sorted(folder.glob("*.npz"))]
    return Lessons(*map(np.concatenate, zip(*files, strict=True)))


def learnt(stored: dict, lessons: Lessons, *, with_lead: bool) -> dict:
    ends = np.eye(len(OUTCOMES), dtype=np.float32)[lessons.outcome] * lessons.is_last[:, None]
    outcomes = fit(layers_of(stored["outcomes"]), softmax, lessons, ends, rate=2e-3, pull=3e-4, epochs=20)
    shares = [round(float(share), 4) for share in ends.sum(axis=0) / ends.sum()]
    found = stored | {"shares": shares, "outcomes": as_stored(outcomes)}
    if with_lead:
        rewards = lessons.reward[:, None]
        lead = fit(layers_of(stored["lead"]), np.asarray, lessons, rewards, rate=3e-4, pull=0.3, epochs=8)
        found["lead"] = as_stored(lead)
    return found


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("preset", choices=[name for name, game in PRESETS.items() if game.is_open])
    parser.add_argument("folder", type=Path, help="where the lessons are kept")
    parser.add_argument("--hands", type=int, default=4000)
    parser.add_argument("--hards", type=int, choices=(1, 2, 3, 4), default=4, help="the rest are Medium")
    parser.add_argument("--lead", action="store_true", help="fit the lead too, and not only the outcomes")
    options = parser.parse_args()
    if options.hands < 1:
        parser.error("it needs one hand or more")
    play(options.preset, options.hards, options.hands, options.folder)
    stored = json.loads((FOLDER / f"{fitted_for(PRESETS[options.preset]).preset}.json").read_bytes())
    fitted = learnt(stored, lessons_in(options.folder), with_lead=options.lead)
    text = json.dumps(fitted, separators=(",", ":")).replace("],", "],\n")
    (FOLDER / f"{options.preset}.json").write_text(text + "\n")


if __name__ == "__main__":
    main()
