import pytest

from rules_engine import read_record, verify

from .positions import CASES, EXPECTED


def test_every_case_has_a_verdict():
    assert sorted(path.name for path in (CASES / "records").iterdir()) == sorted(EXPECTED)
    assert len(EXPECTED) == 124


@pytest.mark.parametrize("name", EXPECTED)
def test_a_case_gets_its_verdict(name):
    verdict = verify(read_record((CASES / "records" / name).read_bytes())).to_dict()
    assert {key: verdict.get(key) for key in EXPECTED[name]} == EXPECTED[name], verdict
