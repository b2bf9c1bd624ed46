"""What the other settings modules read: the environment, and where the product's files are."""

from pathlib import Path

import environ

env = environ.Env()

PACKAGE = Path(__file__).resolve().parent.parent


def shipped_folder(name: str) -> Path:
    """A checkout keeps this folder beside `config`; the wheel carries it inside."""
    return PACKAGE / name if (PACKAGE / name).is_dir() else PACKAGE.parent / name
