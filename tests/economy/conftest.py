import pytest

CLAIMS = []


def listed_claims(user_id):
    return [claim for claim in CLAIMS if user_id in (None, claim.user_id)]


@pytest.fixture
def claims(settings):
    """The list of claims that a higher app would make."""
    settings.ESCROW_CLAIMS = ["tests.economy.conftest.listed_claims"]
    yield CLAIMS
    CLAIMS.clear()
