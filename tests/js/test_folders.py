"""Scripts import only from earlier folders, and in no circle. Types count, which Biome does not follow."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

STATIC = Path(__file__).parents[2].resolve() / "static"
# The other folders that each may import from.
ALLOWED = {
    "js": set(),
    "choosing": {"js"},
    "clubs": {"js"},
    "lobby": {"js"},
    "table": {"js"},
    "live": {"js", "table", "talk"},
    **{name: {"js", "table"} for name in ("talk", "fair", "replay", "lesson")},
    "offline": {"js", "choosing", "table"},
    "daily": {"js", "table", "fair", "replay"},
    "reach": {"js", "offline"},
    "tools": {"js", "offline"},
    "tournaments": {"js"},
}
IMPORT = re.compile(r"""\b(?:from|import)[\s(*]*["'](\.[^"']+)["']""")


def imports_of(script):
    named = ((script.parent / name).resolve() for name in IMPORT.findall(script.read_text(encoding="utf-8")))
    return {path if path.exists() else path.with_suffix(".d.ts") for path in named}


def folder(script):
    return script.relative_to(STATIC).parts[0]


IMPORTS = {script: imports_of(script) for script in STATIC.rglob("*.[jt]s")}


def test_a_folder_imports_only_from_those_before_it():
    assert set(map(folder, IMPORTS)) == set(ALLOWED)
    upward = [
        (script, other)
        for script, others in IMPORTS.items()
        for other in others
        if folder(other) not in {folder(script), *ALLOWED[folder(script)]}
    ]
    assert upward == []


def test_no_imports_go_round_in_a_circle():
    assert STATIC / "table/screen.d.ts" in IMPORTS[STATIC / "table/views/sheet.js"]
    assert set(TopologicalSorter(IMPORTS).static_order()) == set(IMPORTS)
