import pytest

from economy.audit import audit


@pytest.fixture(autouse=True)
def _nothing_goes_wrong_unseen(world, caplog):
    yield
    assert audit().problems == []
    assert [record for record in caplog.get_records("call") if record.levelname == "ERROR"] == []
