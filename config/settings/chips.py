"""Settings for the ledger."""

# Each takes a user's id, or None for everybody, and gives `economy.escrow.Claim`s.
ESCROW_CLAIMS: list[str] = ["tables.stakes.claims"]
