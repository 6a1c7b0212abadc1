"""Reading the small text files that people write: settings, scripts, cues and boards."""

import codecs
import re
import tomllib
from pathlib import Path
from typing import Any

MOST_BYTES = 1024 * 1024

# What word processors and web pages put in place of a space.
_ODD_SPACES = str.maketrans({"\u00a0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None})


class BadFile(Exception):
    """One line that names the file, the place in it and the remedy. The command exits with 2."""

    def __init__(self, path: Path | str, why: str, *, line: int | None = None) -> None:
        place = f"{path}, line {line}" if line else str(path)
        super().__init__(" ".join(f"{place}: {why}".splitlines()))


def read_text(path: Path) -> str:
    """The file's text with `\\n` line ends, in whichever common encoding it was saved."""
    try:
        with path.open("rb") as file:
            raw = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise BadFile(path, f"cannot be read ({error.strerror}); check the path") from None
    except ValueError:
        raise BadFile(repr(str(path)), "is not a possible file name; check the path") from None
    if len(raw) > MOST_BYTES:
        raise BadFile(path, "is larger than 1 MiB; check that it is the right file")
    text = _decode(raw)
    if text is None or "\0" in text:
        raise BadFile(path, "is not plain text; save it as UTF-8 text")
    return re.sub(r"\r+\n|\r", "\n", text).rstrip("\x1a").translate(_ODD_SPACES)


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise BadFile(path, "is nested too deeply; remove the extra brackets") from None
    except ValueError as error:
        curly = re.search("[“”‘’]", text)
        remedy = 'use straight quotes (")' if curly else "write each setting as key = value"
        raise BadFile(path, f"is not valid TOML: {error}; {remedy}") from None


def _decode(raw: bytes) -> str | None:
    is_utf16 = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ["utf-16"] if is_utf16 else ["utf-8-sig", "cp1252"]:
        try:
            return raw.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None
