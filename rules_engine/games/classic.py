"""Classic Okey: a closed game with nothing added."""

from ..errors import gettext_noop
from ..game import ClosedGame


class Classic(ClosedGame):
    name = "classic"
    title = gettext_noop("Classic Okey")
    position = 1


GAME = Classic()
