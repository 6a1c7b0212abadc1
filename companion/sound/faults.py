"""Why one of the owner's files is not used, in words for either language."""

from pathlib import Path

from companion.messages import word


class Fault(Exception):
    """`key` and `fields` are a message of `sounds.toml`."""

    def __init__(self, file: Path | str, cause: str, **fields: str | int) -> None:
        self.file = Path(file)
        self.key = f"sounds.fault.{cause}"
        # A name need not be valid text, and this is sent as JSON.
        self.fields = {
            name: _as_text(value) if isinstance(value, str) else value
            for name, value in {"file": self.file.name, **fields}.items()
        }

    def of(self, file: str) -> "Fault":
        """The same, of a file that goes by another name."""
        fields = {name: value for name, value in self.fields.items() if name != "file"}
        return Fault(file, self.key.rpartition(".")[2], **fields)

    def __str__(self) -> str:
        """For the hobbyist: in English, with the whole path."""
        return word("en", self.key, {**self.fields, "file": _as_text(str(self.file))})


def reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error)


def _as_text(name: str) -> str:
    return "".join(c if c.isprintable() else "?" for c in name)
