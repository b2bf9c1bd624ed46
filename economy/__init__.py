"""Chips: the ledger, escrow, bonuses and the shop."""
