import doctest
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from rules_engine import PRESETS
from tests.rules_engine.new_games import OKEY_71

ROOT = Path(__file__).parents[2]
PAGES = ["develop/engine.md", "play/records.md", "play/rules.md"]


def run_alone(folder, script):
    """Run with no site packages, so that only the standard library is there."""
    done = subprocess.run([sys.executable, "-S", "-c", script], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@pytest.mark.parametrize("page", PAGES)
def test_the_manuals_examples_hold(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", text, re.DOTALL))
    failed, tried = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(examples, {}, page, page, 0)
    )
    assert (failed, tried > 0) == (0, True)


def test_another_game_is_one_new_file(tmp_path):
    """The file is the one that the manual gives."""
    shutil.copytree(ROOT / "rules_engine", tmp_path / "rules_engine")
    (tmp_path / "rules_engine/games/okey_71.py").write_text(OKEY_71, encoding="utf-8")
    script = """
from rules_engine import *
record, endings = play_match(Rules.from_dict({"preset": "71"}), ["medium"] * 4, 0)
openings = [each.value for state in endings for each in state.hand.opened if each and not each.is_pairs]
print(list(PRESETS)[-1], verify(record).ok, min(openings) >= 71)
"""
    assert run_alone(tmp_path, script) == ["71", "True", "True"]


def test_the_engine_runs_from_a_zip_on_the_standard_library_alone(tmp_path):
    shutil.make_archive(tmp_path / "engine", "zip", ROOT, "rules_engine")
    script = "import sys; sys.path.append('engine.zip'); import rules_engine; print(*rules_engine.PRESETS)"
    assert run_alone(tmp_path, script) == list(PRESETS)
