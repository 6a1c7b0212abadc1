"""Why one of the owner's sound files is not used."""

from functools import partial
from pathlib import Path
from typing import Any

from companion.messages import word
from companion.text import Impossible


class Fault(Impossible):
    """Its `text` is the message `sounds.fault.<cause>`, which names the file but not its folder."""

    def __init__(self, file: Path | str, cause: str, **fields: str | int) -> None:
        self.file, self.cause, self.fields = Path(file), cause, fields
        shown = {name: _printable(value) for name, value in fields.items()}
        super().__init__(f"sounds.fault.{cause}", file=_printable(self.file.name), **shown)

    def of(self, file: str) -> "Fault":
        """The same fault under another file name, such as the one that an upload came with."""
        return Fault(file, self.cause, **self.fields)

    def __reduce__(self) -> tuple[Any, ...]:
        """Lets the worker send it to the daemon."""
        return partial(Fault, self.file, self.cause, **self.fields), ()

    def __str__(self) -> str:
        """For the log and the doctor: in English, with the whole path."""
        return word("en", self.text.key, self.text.fields | {"file": _printable(str(self.file))})


def reason(error: BaseException) -> str:
    return str(getattr(error, "strerror", None) or error)


def _printable(value: str | int) -> str | int:
    """A file's name need not be valid text, and messages are sent as JSON."""
    if not isinstance(value, str):
        return value
    return "".join(c if c.isprintable() else "?" for c in value)
