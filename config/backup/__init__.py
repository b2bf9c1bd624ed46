"""Backups that either stack can write and either can restore. docs/backups.md describes them."""
