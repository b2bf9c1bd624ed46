"""How fast one socket may send."""

from dataclasses import dataclass, field

BURST = 40
PER_SECOND = 15
# Refusals that a socket may run up, faster than they are forgiven, before it is closed.
MOST_REFUSED = 200


@dataclass(slots=True)
class Bucket:
    """Allows `most` at once, and `per_second` for long."""

    most: float
    per_second: float
    spent: float = 0
    checked_at: float | None = None

    def allows(self, now: float, cost: float = 1) -> bool:
        earned = 0 if self.checked_at is None else (now - self.checked_at) * self.per_second
        self.checked_at = now
        self.spent = max(0, self.spent - earned)
        if self.spent + cost > self.most:
            return False
        self.spent += cost
        return True


@dataclass(slots=True)
class Throttle:
    frames: Bucket = field(default_factory=lambda: Bucket(BURST, PER_SECOND))
    refusals: Bucket = field(default_factory=lambda: Bucket(MOST_REFUSED, PER_SECOND))
    is_flooded: bool = False

    def allows(self, now: float) -> bool:
        if self.frames.allows(now):
            return True
        self.is_flooded |= not self.refusals.allows(now)
        return False
