"""How a table says no."""


class Refused(Exception):
    """A request that changed nothing. `code` is for programs, and the text is for the player."""

    def __init__(self, message: str, code: str = "not_allowed") -> None:
        super().__init__(message)
        self.code = code


class Unseated(Exception):
    """The caller has no seat at this table, or has left it."""


class Displaced(Exception):
    """A newer connection holds the caller's seat."""
