"""The rules of seven Okey games as a pure library: no clock, no I/O and no global randomness.

docs/develop/engine.md describes the names exported here, which are the whole public interface.
"""

from .arranging import Arrangement, arrange
from .bots import LEVELS, choose_move
from .deal import Deal, commitment, deal_hand
from .errors import IllegalMove, Refusal, Unreadable
from .events import Event
from .game import Game
from .games import PRESETS
from .match import Phase, State, Step, begin_hand, end_with_this_hand, new_match
from .melds import Meld
from .moves import Move, parse_move
from .options import Option
from .play import apply
from .rack import Finish, Rack
from .records import MAX_RECORD_BYTES, build_record, read_record
from .rules import Rules
from .scoring import Result
from .simulation import play_match
from .storage import dump_state, load_state
from .timeouts import timeout_moves
from .verification import Verdict, replay, suggest, verify
from .views import View, view

__all__ = [
    "LEVELS",
    "MAX_RECORD_BYTES",
    "PRESETS",
    "Arrangement",
    "Deal",
    "Event",
    "Finish",
    "Game",
    "IllegalMove",
    "Meld",
    "Move",
    "Option",
    "Phase",
    "Rack",
    "Refusal",
    "Result",
    "Rules",
    "State",
    "Step",
    "Unreadable",
    "Verdict",
    "View",
    "apply",
    "arrange",
    "begin_hand",
    "build_record",
    "choose_move",
    "commitment",
    "deal_hand",
    "dump_state",
    "end_with_this_hand",
    "load_state",
    "new_match",
    "parse_move",
    "play_match",
    "read_record",
    "replay",
    "suggest",
    "timeout_moves",
    "verify",
    "view",
]
