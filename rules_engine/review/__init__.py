"""Looking back at a hand, and ahead from a turn: replays, the distance chart, findings and hints."""
