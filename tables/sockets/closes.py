"""The codes with which the server closes a socket."""

from enum import IntEnum


class Close(IntEnum):
    DISPLACED = 4001
    NO_SEAT = 4003
    NO_TABLE = 4004
    FLOODED = 4008
    TRY_AGAIN = 4013
