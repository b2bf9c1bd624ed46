"""The rules engine as a browser gets it: its files in a zip, and its sentences translated."""

import ast
import hashlib
import io
import zipfile
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from django.urls import reverse
from django.utils.translation import gettext

import rules_engine

_PACKAGE = Path(rules_engine.__file__).parent


@cache
def _files() -> dict[str, bytes]:
    return {
        path.relative_to(_PACKAGE.parent).as_posix(): path.read_bytes()
        for path in sorted(_PACKAGE.rglob("[!.]*"))
        if path.is_file() and "__pycache__" not in path.relative_to(_PACKAGE).parts
    }


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files give the same bytes, in every process."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as bundle:
        for name, content in files.items():
            bundle.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


@cache
def archive() -> bytes:
    return zipped(_files())


@cache
def _sentences() -> list[str]:
    found = set()
    for name, content in _files().items():
        if name.endswith(".py") and b"gettext_noop(" in content:
            for node in ast.walk(ast.parse(content)):
                match node:
                    case ast.Call(func=ast.Name("gettext_noop"), args=[ast.Constant(str(text))]):
                        found.add(text)
    return sorted(found)


def words() -> dict[str, str]:
    """Each of the engine's sentences that the active language says differently."""
    return {text: said for text in _sentences() if (said := gettext(text)) != text}


@cache
def digest() -> str:
    return digest_of(archive())


def url() -> str:
    return f"{reverse('offline_engine')}?digest={digest()}"
