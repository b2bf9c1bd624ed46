"""docs/operations.md against the code that it describes."""

import re

from config.web_server import limit_flags
from tests.config.commands import CHECKOUT

MANUAL = (CHECKOUT / "docs" / "operations.md").read_text(encoding="utf-8")


def test_every_environment_variable_is_in_the_manual():
    source = "".join(file.read_text(encoding="utf-8") for file in (CHECKOUT / "config").rglob("*.py"))
    read = set(re.findall(r'\b(?:env|environ\.get)(?:\.\w+)?\(\s*"([A-Z_]+)"', source))
    assert {"ISTAKA_DATA_DIR", "REDIS_URL"} <= read
    assert [name for name in read if f"`{name}`" not in MANUAL] == []


def test_the_manual_runs_daphne_with_the_sites_own_limits():
    assert [flag for flag in limit_flags() if flag not in MANUAL] == []
