"""The result of one check."""

from typing import Literal, NamedTuple

# Only "FAIL" fails the run. "-" is a check that does not apply, or could not be made.
Level = Literal["ok", "-", "warn", "FAIL"]


class Finding(NamedTuple):
    level: Level
    subject: str
    detail: str  # for "warn" and "FAIL", the cause and the remedy
