"""Choosing rules: the one form for it, the words for what was chosen, and members' saved rule sets."""
