import pytest

from tournaments.seasons import table
from tournaments.views import board


@pytest.fixture(autouse=True)
def _only_tournaments_hear_of_matches(settings):
    settings.ON_MATCH_ENDED = ["tournaments.running.results.match_ended"]


@pytest.fixture(autouse=True)
def _no_board_from_another_test():
    """Tests fix the seed, and their events get the same ids."""
    board._board.cache_clear()
    table._worked_out.cache_clear()
