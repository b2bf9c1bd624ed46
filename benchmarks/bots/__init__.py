"""The bots' strength, and the counting of Hard's weights. docs/bots.md has the commands."""
