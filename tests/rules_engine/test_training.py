"""The trainer, on a few hands."""

import json

import numpy as np
import pytest

from benchmarks.bots import train
from benchmarks.bots.learning import Lessons, fit, forward, layers_of, slopes, softmax
from benchmarks.bots.lessons import Lesson, play_hand
from rules_engine.bots.hard.network import Network, as_inputs
from rules_engine.bots.hard.outcomes import OUTCOMES
from rules_engine.bots.hard.weights import FOLDER

STORED = json.loads((FOLDER / "101.json").read_bytes())


@pytest.fixture(scope="module")
def lessons():
    return Lessons.of(play_hand("101", 4, "test"))


@pytest.mark.parametrize("name", ["lead", "outcomes"])
def test_the_trainer_and_the_engine_read_the_same_values_from_the_same_weights(lessons, name):
    network = Network.of(STORED[name])
    in_engine = [network(as_inputs(features)) for features in lessons.played.tolist()]
    assert np.allclose(forward(layers_of(STORED[name]), lessons.played)[-1], in_engine, atol=0.02)


def test_the_four_seats_lessons_tell_of_one_ending(lessons):
    finishers = {OUTCOMES[number].finisher for number in lessons.outcome[lessons.is_last]}
    assert lessons.is_last.sum() == 4
    assert finishers in ({None}, {0, 1, 2, 3})


def test_a_slope_is_what_a_nudge_of_its_weight_does_to_the_error():
    random = np.random.default_rng(0)
    layers = [random.normal(size=shape) for shape in ((4, 5), (6, 3))]
    features, wanted = random.normal(size=(3, 3)), np.eye(3)

    def error():
        return -(wanted * np.log(softmax(forward(layers, features)[-1]))).sum() / 3

    for layer, slope in zip(layers, slopes(layers, softmax, features, wanted), strict=True):
        for place in np.ndindex(layer.shape):
            before = error()
            layer[place] += 1e-7
            assert (error() - before) / 1e-7 == pytest.approx(slope[place], abs=1e-4)


def test_a_choice_is_worth_its_reward_and_the_best_of_the_next_whatever_was_played_there():
    first, good, bad = np.eye(3).tolist()
    hands = [
        *(Lesson(first, first, 1, False, 0), Lesson(good, good, 2, True, 0)),
        *(Lesson(first, first, 1, False, 0), Lesson(bad, good, -5, True, 0)),
    ]
    lessons = Lessons.of(hands * 500)
    start = [np.zeros((4, 1), np.float32)]
    layers = fit(start, np.asarray, lessons, lessons.reward[:, None], rate=0.1, pull=0, epochs=120)
    assert forward(layers, np.eye(3))[-1].ravel() == pytest.approx([3, 2, -5], abs=0.1)


def test_a_game_that_borrowed_its_weights_gets_a_file_of_its_own(tmp_path, monkeypatch):
    (tmp_path / "101.json").write_text(json.dumps(STORED))
    monkeypatch.setattr(train, "FOLDER", tmp_path)
    monkeypatch.setattr("sys.argv", ["train", "101-teams", f"{tmp_path}/lessons", "--hands=2", "--hards=1"])
    train.main()
    written = json.loads((tmp_path / "101-teams.json").read_text())
    assert written["lead"] == STORED["lead"]
    assert sum(written["shares"]) == pytest.approx(1, abs=0.001)
