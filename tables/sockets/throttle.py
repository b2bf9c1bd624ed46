"""How fast one socket may send: a token bucket that also remembers how far it has been overdrawn."""

from dataclasses import dataclass

BURST = 40
PER_SECOND = 15
# Refusals that a socket may run up, faster than they are forgiven, before it is closed.
MOST_REFUSED = 200


@dataclass(slots=True)
class Throttle:
    tokens: float = BURST
    refused: float = 0
    checked_at: float | None = None

    def allows(self, now: float) -> bool:
        earned = 0 if self.checked_at is None else (now - self.checked_at) * PER_SECOND
        self.checked_at = now
        self.tokens = min(BURST, self.tokens + earned)
        self.refused = max(0, self.refused - earned)
        if self.tokens < 1:
            self.refused += 1
            return False
        self.tokens -= 1
        return True

    @property
    def is_flooded(self) -> bool:
        return self.refused > MOST_REFUSED
