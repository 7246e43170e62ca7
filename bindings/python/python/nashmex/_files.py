"""Files and answer sheets as the compiled part takes them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from . import _native
from ._errors import InputError
from ._values import as_toml

PathLike = str | os.PathLike[str]
Sheet = str | os.PathLike[str] | Mapping[str, Any]
Sheets = PathLike | Iterable[PathLike] | Mapping[str, Sheet]


def read_bytes(path: PathLike, allowance: _native.Allowance) -> bytes:
    with open(path, "rb") as file:
        # One byte past the limit is enough to refuse the file.
        return file.read(min(allowance.file_size + 1, 2**31 - 1))


def read_text(path: PathLike, encoding: str | None, allowance: _native.Allowance) -> str:
    return _native.decode(os.fspath(path), read_bytes(path, allowance), encoding, allowance)


def sheet_bytes(sheet: Sheet, allowance: _native.Allowance) -> bytes:
    """A string is the sheet's text, a `Path` its file, and a mapping its claims."""
    if isinstance(sheet, Mapping):
        return "".join(f"{as_toml(key)} = {as_toml(value)}\n" for key, value in sheet.items()).encode()
    return sheet.encode() if isinstance(sheet, str) else read_bytes(sheet, allowance)


def named_sheets(sheets: Sheets, allowance: _native.Allowance) -> tuple[list[tuple[str, bytes]], list[str]]:
    """Each sheet's name and content, and the files in folders that are no sheets."""
    if isinstance(sheets, Mapping):
        return [(str(name), sheet_bytes(sheet, allowance)) for name, sheet in sheets.items()], []
    files: list[Path] = []
    others: list[str] = []
    for path in map(Path, [sheets] if isinstance(sheets, (str, os.PathLike)) else sheets):
        if not path.is_dir():
            files.append(path)
            continue
        inside = sorted(file for file in path.iterdir() if not file.name.startswith("."))
        found = [file for file in inside if file.is_file() and file.suffix.lower() in (".toml", ".txt")]
        if not found:
            raise InputError(f"the folder {path} has no .toml or .txt sheets")
        files += found
        others += sorted(map(str, set(inside) - set(found)))
    return [(str(file), read_bytes(file, allowance)) for file in files], others
